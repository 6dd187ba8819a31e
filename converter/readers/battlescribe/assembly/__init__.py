"""Makes a unit of one entry's selections, whether a roster or a catalogue chose them."""
