"""This package measures how well a conversion keeps the proportions of 40K."""
