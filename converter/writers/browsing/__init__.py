"""A player leafs through a codex here, with its units in a line or in full, or searches it."""
