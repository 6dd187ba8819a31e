"""This package turns a 40K force into a Stargrunt force."""
