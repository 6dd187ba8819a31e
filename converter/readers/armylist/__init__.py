"""The army list language: units named from codexes, one on a line."""
