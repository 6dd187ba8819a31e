"""This package joins the stages up. `converter` itself names what is public."""
