"""The one way of describing and stocking rooms, which the generator and the importers share."""
