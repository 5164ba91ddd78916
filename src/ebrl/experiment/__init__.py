"""From a task and an algorithm to results: the training loop, configuration, sweep, selection and final runs."""
