"""The browser app is written here as static files, which run its Python in the player's browser."""
