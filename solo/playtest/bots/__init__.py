"""Players made of code. They see what a player would, and choose from the actions that the GM offers."""
