"""An army list becomes a force here, from the lines that its reader gives and its codexes."""
