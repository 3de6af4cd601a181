"""Askway's runs."""
