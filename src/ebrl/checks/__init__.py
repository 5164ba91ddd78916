"""What input must pass: the limits, the base of all settings, the spaces of a task, and YAML files."""
