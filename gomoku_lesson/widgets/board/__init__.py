"""The board that you play on, and the replay."""
