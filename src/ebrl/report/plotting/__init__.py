"""What the figures share: style, and the drawing of curves, bands and runs."""
