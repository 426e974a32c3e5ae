"""What is each card, tile or building worth?"""
