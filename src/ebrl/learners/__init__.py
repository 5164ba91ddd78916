"""The bases of all learners, and their catalogue."""
