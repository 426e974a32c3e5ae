"""Self-play, learning, checkpoints and relearning."""
