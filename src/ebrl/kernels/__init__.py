"""What tasks and policies share: SIMD lanes, random streams, memory and the description of their interface."""
