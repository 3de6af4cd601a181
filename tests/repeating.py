"""An agent that the tests of several packages share."""


class Repeating:
    """Takes the same action at every decision."""

    def __init__(self, action):
        self.action = action

    def reset(self, *, seed):
        pass

    def act(self, observation):
        return self.action
