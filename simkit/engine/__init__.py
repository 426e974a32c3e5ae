"""The driver, matches and stepping: everything that plays games in one thread."""
