"""Writers: cards, booklets and data files."""
