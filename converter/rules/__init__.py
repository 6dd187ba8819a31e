"""The rule set states every table and choice of the conversion and of the game once."""
