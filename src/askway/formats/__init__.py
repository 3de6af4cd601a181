"""Askway's formats."""
