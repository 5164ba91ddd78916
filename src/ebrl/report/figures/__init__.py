"""One file per figure, named as the figure and its rule are. Each has `draw(results)`."""
