"""Reads a catalogue as a codex: each unit as it comes by default, and its options."""
