"""From result files to tables, claims, figures and notebooks. Nothing here trains."""
