"""Solo: a tabletop dungeon, played alone at a terminal."""
