"""The sources' equations in plain NumPy and doubles: the oracles of the compiled code. None imports ebrl."""
