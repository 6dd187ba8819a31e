"""The writers of datasheets and of army lists share these parts of the language."""
