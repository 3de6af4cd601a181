"""Askway's cli."""
