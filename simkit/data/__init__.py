"""A game's data: reading it, changing it, checking it, and handing it to the rules."""
