"""The checks that every game must pass, and help with testing a game's own rules."""
