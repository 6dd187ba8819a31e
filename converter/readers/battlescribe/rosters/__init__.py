"""Reads the selections of a roster, from its XML, JSON or HTML."""
