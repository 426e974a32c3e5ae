"""Which findings survive other stand-in values?"""
