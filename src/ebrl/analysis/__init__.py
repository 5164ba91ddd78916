"""Trained runs as users see them: `Runs`, plots, hints, statistics and intervals."""
