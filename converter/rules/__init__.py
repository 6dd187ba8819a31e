"""The rule set: every table and choice of the conversion and of the game, stated once."""
