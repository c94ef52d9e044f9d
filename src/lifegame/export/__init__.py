"""Pictures, animations and tables made from a world."""
