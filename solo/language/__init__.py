"""English: from a typed line to declarations, and from a declaration to actions on what is in scope."""
