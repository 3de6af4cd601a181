"""Askway's mapping."""
