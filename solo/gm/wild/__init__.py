"""The Wild: journeys over a hex map, in 8-hour rounds."""
