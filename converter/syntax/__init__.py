"""What all text shares: lines, grammars, cells, phrases, and the tree that readers give."""
