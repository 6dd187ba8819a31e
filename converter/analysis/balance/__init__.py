"""Two forces play each other many times on a simple battlefield, to see if the fight is fair."""
