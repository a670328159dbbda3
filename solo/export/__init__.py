"""The GM's key and the players' map, for running an adventure at a real table."""
