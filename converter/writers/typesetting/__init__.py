"""Fits cards and chapters to pages by measuring their text, so no printer need clip them."""
