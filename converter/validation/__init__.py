"""This package checks converted forces for what cannot be played, or would surprise."""
