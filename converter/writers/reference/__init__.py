"""What the quick-reference sheet says, for whichever rules are on."""
