"""Restate profiles of the 8th and later editions on the 2008 scale."""
