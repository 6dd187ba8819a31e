"""Every stage needs these: diagnostics, limits, names and the bundled data."""
