"""Has balance drifted from a baseline?"""
