"""Ways to choose a move. Each serves every game, through its engine and its named features."""
