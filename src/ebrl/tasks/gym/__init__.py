"""Gymnasium in both directions: other people's environments as tasks, and our tasks as environments."""
