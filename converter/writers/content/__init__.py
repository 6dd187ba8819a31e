"""This package decides what a card says, whatever it is shown on."""
