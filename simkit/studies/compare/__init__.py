"""What does a change do to every metric?"""
