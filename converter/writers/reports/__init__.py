"""The commands that print no cards report their findings as text, JSON or a page."""
