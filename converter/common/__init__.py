"""What every stage needs: diagnostics, limits, names and the bundled data."""
