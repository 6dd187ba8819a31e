"""The datasheet language: from lines, by way of statements and an outline, to units."""
