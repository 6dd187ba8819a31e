"""Reads CSV, TSV and xlsx tables of units and weapons."""
