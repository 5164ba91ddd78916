"""The bases of all tasks, and their catalogue. A task has a definition in `<name>.py` and dynamics in `_<name>.pyx`."""
