"""`simkit audit`: what is wrong with a game, and what would mend it."""
