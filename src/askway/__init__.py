"""Askway: robots that follow language and ask the way when lost."""
