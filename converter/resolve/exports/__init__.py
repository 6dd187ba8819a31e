"""A builder's export names its units and wargear, and the community's catalogues describe them."""
