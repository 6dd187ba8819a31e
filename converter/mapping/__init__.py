"""The conversion: a 40K force becomes a Stargrunt force."""
