"""Playing games: the driver, and everything that feeds it or reads from it."""
