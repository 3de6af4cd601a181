import subprocess
import sys

KERNEL = """
from askway._compiling import compiled
from constants import ANSWER

@compiled
def answer():
    return ANSWER

print(answer(), sum(answer.stats.cache_hits.values()))
"""


def test_the_cache_serves_until_a_file_beside_the_kernel_changes(tmp_path):
    def printed(answer):
        (tmp_path / "constants.py").write_text(f"ANSWER = {answer}")
        return subprocess.run([sys.executable, tmp_path / "kernel.py"], capture_output=True, text=True).stdout.split()

    (tmp_path / "kernel.py").write_text(KERNEL)
    assert [printed(1), printed(1), printed(20)] == [["1", "0"], ["1", "1"], ["20", "0"]]
