"""Finds games and the files that go with them, and loads each only when asked."""
