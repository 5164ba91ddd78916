"""The functions that users call: `train`, `tune`, `evaluate` and `load`."""
