"""Polars frames in, findings out. It knows only the ledger's kinds, and no game."""
