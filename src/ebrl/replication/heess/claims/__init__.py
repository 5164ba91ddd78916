"""The paper's claims, by task."""
