"""Askway's language."""
