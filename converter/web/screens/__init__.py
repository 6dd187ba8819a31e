"""Each module here gathers what one part of the page shows."""
