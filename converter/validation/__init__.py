"""Checks on converted forces: what cannot be played, and what would surprise."""
