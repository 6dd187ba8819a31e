"""A codex as a player leafs through it: units in a line or in full, and a search."""
