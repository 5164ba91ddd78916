"""From result files to a figure's CSV. Each job runs as `python -m`, and most figures need only `curves`."""
