"""The data that everything else works on: scenario, state, actions and events."""
