"""The games that simkit ships. A folder here is a registered game."""
