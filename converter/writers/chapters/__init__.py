"""What the pages around the cards say."""
