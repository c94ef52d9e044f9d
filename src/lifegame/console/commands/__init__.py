"""One module a command, each with `configure(parser)` and `execute(arguments)`."""
