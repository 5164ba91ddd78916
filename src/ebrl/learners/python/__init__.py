"""The base of a user's learner in Python, and what lets it stand in the compiled loop."""
