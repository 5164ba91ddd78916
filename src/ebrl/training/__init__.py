"""The training loop, evaluation, and the plain record of finished runs."""
