"""Readers: each kind of input file becomes the 40K model."""
