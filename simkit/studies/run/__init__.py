"""Are seats and start positions fair, how does it pace, and where do points come from?"""
