"""The words that every layer shares. Nothing here plays, reads a file or draws."""
