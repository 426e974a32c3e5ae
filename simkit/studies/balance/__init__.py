"""Which values meet some goals, with the smallest change?"""
