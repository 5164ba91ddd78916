"""Compiled primitives: SIMD lanes, random streams, buffers, and observations and actions in compiled form."""
