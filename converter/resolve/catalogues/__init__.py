"""A catalogue becomes a codex here: each unit is found, filled in and given its options."""
