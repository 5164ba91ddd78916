"""From a task, an algorithm and seeds to `Runs`: the loop, evaluation, and `ebrl.train`."""
