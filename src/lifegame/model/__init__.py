"""Worlds, rules and the engines that step them. Standard library only."""
