"""A file past a limit is refused before it can fill the memory. One child process reads them all."""

import json
import subprocess
import sys

import oversized
import pytest


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's cap on address space")
def test_files_past_the_limits_are_refused_under_a_memory_cap(tmp_path):
    child = subprocess.run([sys.executable, oversized.__file__, tmp_path], capture_output=True, text=True)
    assert child.returncode == 0, child.stdout[-300:] + child.stderr[-3000:]
    outcomes = dict(map(json.loads, child.stdout.splitlines()))
    skipped = {title: outcome for title, outcome in outcomes.items() if outcome.startswith("skipped")}

    def is_right(outcome, words):
        return outcome == "passed over" if words is None else outcome.startswith("refused") and words in outcome

    wrong = [
        f"{title}: {outcomes[title]}"
        for title, (words, _) in oversized.CASES.items()
        if title not in skipped and not is_right(outcomes[title], words)
    ]
    assert not wrong, "\n".join(wrong)
    if skipped:
        pytest.skip(f"the others passed, but not all could be tried: {skipped}")
