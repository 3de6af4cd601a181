"""Turning pixels into labels and words, with real vision models."""
