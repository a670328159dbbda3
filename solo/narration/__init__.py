"""Events into prose, and maps."""
