"""The functions that users call: `train`, `tune`, `evaluate`, `compare` and `load`."""
