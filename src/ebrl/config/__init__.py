"""What settings must pass: the limits, the base of all settings, and YAML files."""
