"""The rulebook: rolls, characters, harm, gear and senses."""
