"""Turns typeset pages into HTML and PDF."""
