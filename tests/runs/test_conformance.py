import os

import pytest

import askway
from askway.core import Ask, GoTo, Stop


class Polite:
    def reset(self, *, seed):
        self.moves = 0

    def act(self, observation):
        if observation.can_ask:
            return Ask(self.question())
        self.moves += 1
        return GoTo(observation.ways[0].place) if self.moves < 3 else Stop()

    def question(self):
        return "Which way?"


class Mute:
    def act(self, observation):
        return Stop()


class Raising(Polite):
    def question(self):
        raise KeyError("words")


class Leaping(Polite):
    def act(self, observation):
        return GoTo("nowhere")


class Dependent(Polite):
    def act(self, observation):
        return Stop() if observation.dialog else Ask("Which way?")


class Wordy(Polite):
    def question(self):
        return "word " * 81


class Unseeded(Polite):
    def question(self):
        return os.urandom(8).hex()


class Leaky(Polite):
    asked = 0

    def question(self):
        self.asked += 1
        return f"Question {self.asked}."


@pytest.mark.parametrize(
    ("agent", "failing"),
    [
        (Mute, "protocol"),
        (Raising, "protocol"),
        (Leaping, "legal actions"),
        (Dependent, "without a guide"),
        (Wordy, "word limit"),
        (Unseeded, "determinism"),
        (Leaky, "reset"),
        (Leaky(), "reset"),
    ],
)
def test_each_fault_fails_its_own_check_and_no_other(agent, failing):
    conformance = askway.check_agent(agent, task="toys:Ring")
    failed = [finding.name for finding in conformance.findings if finding.passed is False]
    assert failed == [failing]
    assert not conformance
    assert f"FAILED  {failing}" in str(conformance)


def test_an_agent_that_depends_on_hash_order_is_found_out():
    conformance = askway.check_agent("toys:HashOrdered", task="toys:Ring")
    assert "set of strings" in conformance.findings[-1].detail


@pytest.mark.parametrize(("agent", "privileged"), [("random", False), ("shortest", True), ("scout", False)])
def test_our_own_agents_conform(agent, privileged):
    conformance = askway.check_agent(agent)
    assert conformance, str(conformance)
    assert conformance.privileged == privileged
