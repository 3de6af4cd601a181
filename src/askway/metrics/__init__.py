"""Askway's metrics."""
