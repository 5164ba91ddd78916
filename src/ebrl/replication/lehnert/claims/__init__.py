"""The thesis's claims, by task."""
