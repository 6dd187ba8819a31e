"""What the commands that print no cards have found, as text, JSON or a page."""
