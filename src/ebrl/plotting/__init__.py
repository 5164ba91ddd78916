"""What the figures' scripts share: the style, each algorithm's look, curves from a tidy table, and the layout."""
