"""Combat: initiative and turns, distance, blows, morale, and how creatures and companions choose what to do."""
