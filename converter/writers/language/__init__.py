"""The parts of the datasheet language that its two writers share."""
