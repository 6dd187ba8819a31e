"""The browser app builds lists, and shows and prints their cards."""
