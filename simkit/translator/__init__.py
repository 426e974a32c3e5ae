"""Turns a game that is written top to bottom into one of the kernel's. See docs/architecture.md."""
