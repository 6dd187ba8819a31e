"""The stages joined up. `converter` itself names what is public."""
