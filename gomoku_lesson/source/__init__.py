"""Read notebooks and Python source without running them."""
