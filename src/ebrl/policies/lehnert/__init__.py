"""The policies of Lehnert's thesis, which act on linear action values."""
