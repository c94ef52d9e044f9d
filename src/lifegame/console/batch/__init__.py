"""Runs with no display: what `lifegame run`, `moore` and `tormoore` share."""
