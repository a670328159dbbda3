"""A game in progress: turns, questions, undo, saves and the journal."""
