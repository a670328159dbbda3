"""Maps of rooms and hexes: as text, as prose and as SVG."""
