"""A game's data as spreadsheets, out and in. docs/spreadsheets.md describes them."""
