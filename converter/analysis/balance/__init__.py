"""Is it a fair fight? Two forces play each other many times, on a simple battlefield."""
