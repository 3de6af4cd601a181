"""The two ways in which things go wrong that are not Askway's own bugs."""


class InputError(Exception):
    """A user's mistake. The message names the file, the record and the cure."""


class RuleError(Exception):
    """An agent or a guide broke the rules of the task."""
