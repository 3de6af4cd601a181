import pytest

from askway.language._plain import code_in


@pytest.mark.parametrize(
    "code", ["3825796e4d5b", "p17", "node 12", "3, -4", "2.5", "37 degrees", "45°", "2 o'clock", "chair_1", "{", "<"]
)
def test_finds_codes(code):
    assert code_in(f"Go to {code} and wait.") == code


def test_plain_speech_has_no_code():
    assert code_in("Walk 12 metres, then 3m to the 2nd door (it's blue-grey); is there a 1950s TV/radio?") is None
