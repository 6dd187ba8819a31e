"""This package answers a question about one action, as exact odds or as a narrated roll."""
