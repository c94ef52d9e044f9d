"""The text menu."""
