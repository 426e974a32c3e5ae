"""How do the metrics move with some values?"""
