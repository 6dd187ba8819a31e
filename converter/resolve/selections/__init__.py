"""A tree of selections, from a roster or from a catalogue's defaults, becomes units here."""
