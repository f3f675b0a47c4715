"""The course itself: its editions, handing it out and starting it."""
