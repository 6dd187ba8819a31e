"""Pasted text: small passes that bring any layout to the datasheet language."""
