"""Scenario files: reading, checking, writing, generating and importing them."""
