"""The spaces of a task: how a learner sees them, how values are read, and how they are saved."""
