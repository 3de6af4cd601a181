"""Draws town-report.jpg: an episode of a town's report, paused.

It needs Chromium. Run it from the repository's root, with a run's folder or, to play a new run, without.
"""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageChops

import askway

_EPISODES, _STEPS_AFTER_ASKING = 5, 14
_EPISODE_ALONE = "<style>header, .figures, nav { display: none } main { display: block } body { padding: 0 }</style>"


def screenshot(run: Path, scratch: Path) -> Image.Image:
    """Of the last episode in which the robot asks."""
    askway.report(run, to=(page := scratch / "page.html"))
    records = [json.loads(line) for line in (run / "episodes.jsonl").read_text().splitlines()]
    record = [each for each in records if each["trajectory"]["dialog"]][-1]
    step = record["trajectory"]["dialog"][-1]["decision"] + _STEPS_AFTER_ASKING
    page.write_text(page.read_text(encoding="utf-8") + _EPISODE_ALONE, encoding="utf-8")
    options = "--headless --no-sandbox --disable-gpu --disable-background-networking --disable-component-update"
    files = f"--user-data-dir={scratch / 'profile'}", f"--screenshot={scratch / 'page.png'}"
    address = f"{page.as_uri()}#{record['id']}@{step}"
    subprocess.run(["chromium", *options.split(), "--window-size=1200,1300", *files, address], check=True)
    image = Image.open(scratch / "page.png").convert("RGB")
    background = Image.new("RGB", image.size, image.getpixel((0, image.height - 1)))
    return image.crop(ImageChops.difference(image, background).getbbox())


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        run = Path(sys.argv[1]) if sys.argv[1:] else askway.run("inquiry", limit=_EPISODES, out=f"{folder}/run").folder
        screenshot(run, Path(folder)).save("docs/images/town-report.jpg", quality=85, subsampling=0)
