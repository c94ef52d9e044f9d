"""The menu, the commands and batch runs."""
