"""All readers share these: lines, grammars, cells, phrases, and the tree that they give."""
