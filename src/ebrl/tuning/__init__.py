"""Choosing among settings."""
