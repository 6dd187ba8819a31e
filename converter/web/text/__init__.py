"""A list's text, and the edits that buttons make to it."""
