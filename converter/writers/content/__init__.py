"""What a card says, whatever it is shown on."""
