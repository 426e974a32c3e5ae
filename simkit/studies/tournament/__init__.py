"""Who beats whom, and does one plan dominate?"""
