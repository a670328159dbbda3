"""Recuperation: storage, rest, downtime and experience, in rounds of a day."""
