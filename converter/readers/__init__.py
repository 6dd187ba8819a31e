"""Each reader says what its kind of file says, as a syntax tree, and decides nothing."""
