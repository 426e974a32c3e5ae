"""Findings as sentences, tables and figures: in the terminal, in HTML and in Markdown."""
