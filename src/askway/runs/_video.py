"""An episode as a video: what the agent saw, beside its path so far, over what was said."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from PIL import Image
from rich.console import Console
from rich.progress import Progress

from askway.pictures import Caption, Screen, check_movie_format, write_movie
from askway.runs._figure import RunMaps, find_record
from askway.runs._folder import PathLike, RunFolder, replacing
from askway.runs._key_frames import question_visits
from askway.runs._records import Record, errand_and_directions
from askway.runs._replay import scenery_of
from askway.runs._seen import facings, seen_at
from askway.runs._tracks import speakers
from askway.runs.maps import MapPainter, VisitMap
from askway.scenes import Credit

_HEIGHT_PX, _MAP_PX, _LONE_MAP_PX = 480, 480, 800
_BEATS_PER_S = 10
_BEATS_PER_PLACE, _BEATS_PER_TOWN_STEP = 6, 3
_WORDS_PER_S, _LONGEST_PAUSE_S = 6, 6
_MOST_STEPS = 600
_LINES, _TOWN_LINES = 6, 14
_NAVIGATOR, _GUIDE = "#f2b134", "#e59ac4"


class _Shot(NamedTuple):
    visit: int
    turns: int
    script: tuple[Caption, ...]
    beats: int
    final: bool = False
    is_talking: bool = False


def render_video(
    run: PathLike,
    *,
    episode: str | int | None = None,
    to: PathLike,
    seed: int | None = None,
    episodes: PathLike | None = None,
    data: PathLike | None = None,
) -> Path:
    """Write one episode as .webp, .gif or .mp4, whichever `to` ends with, and return its path.

    An episode in 3D is drawn again, so it needs the run's scenes. One on a graph shows the map alone.

    Args:
        episode: Its id; the default is the run's first.
        seed: In a run with repeats, which one; the default is the first.
        episodes: With `data`, where the run's files are now, if they have moved.
    """
    file = Path(to).expanduser()
    check_movie_format(file.suffix.lower())
    folder = RunFolder(run)
    record = find_record(folder, episode, seed)
    path = record.trajectory.path
    scenery = scenery_of(folder, record, episodes, data)
    chart, painter = RunMaps(folder).chart(record), MapPainter(_MAP_PX if scenery else _LONE_MAP_PX, _HEIGHT_PX)
    moments = scenery.moments(record.trajectory) if scenery else ()
    faced = facings(scenery, record.trajectory) if scenery else {}
    spoke = speakers(record.trajectory, moments) if moments else []
    if isinstance(chart, VisitMap):
        words = errand_and_directions(record, chart.shop)
        shots = list(_shots(record, _BEATS_PER_TOWN_STEP, words, ("Robot", "Passer-by")))
    else:
        words = record.instruction, ""
        shots = list(_shots(record, 1 if scenery else _BEATS_PER_PLACE, words, ("Navigator", "Guide")))
    if scenery and (credits := scenery.renderer.scene.credits):
        shots.append(shots[-1]._replace(script=(_thanks(credits),)))

    def pictures(shot: _Shot) -> list[Image.Image]:
        backdrop, shapes = chart.moment(shot.visit, shot.turns)
        if moments and isinstance(chart, VisitMap):
            now, who = moments[min(shot.visit, len(moments) - 1)], spoke[shot.turns]
            speaker = now.people[who] if who is not None and now.is_out[who] else None
            shapes = *shapes, *chart.bustle(now.clock_s, now.people[now.is_out], now.cars, speaker)
        plan = painter.paint(backdrop, shapes)
        if scenery is None:
            return [plan]
        camera = scenery.camera(path[shot.visit])
        size = round(_HEIGHT_PX * camera.width / camera.height), _HEIGHT_PX
        is_hit = path[shot.visit].hit is not None
        visit = shot.visit - is_hit
        heading_rad = faced.get(visit) if shot.is_talking or is_hit else None
        return [seen_at(scenery, record.trajectory, visit, size, heading_rad), plan]

    width = sum(each.width for each in pictures(shots[0]))
    screen = Screen(width, _HEIGHT_PX, [shot.script for shot in shots], _TOWN_LINES if moments else _LINES)

    def draw(number: int) -> Image.Image:
        shot = shots[number]
        progress.update(bar, completed=number)
        corner = f"step {shot.visit} of {len(path) - 1}"
        ending = f": {record.outcome[1]}" if shot.final else ""
        return screen.show(pictures(shot), shot.script, corner + ending)

    console = Console(stderr=True)
    progress = Progress(console=console, transient=True, disable=not console.is_terminal)
    bar = progress.add_task("Filming", total=len(shots))
    with progress, replacing(file) as stream:
        write_movie(stream, file.suffix.lower(), draw, [shot.beats for shot in shots], beats_per_s=_BEATS_PER_S)
    return file


def _shots(record: Record, beats_per_step: int, words: tuple[str, str], names: tuple[str, str]) -> Iterator[_Shot]:
    """One for each step, and a pause to read whenever something is said. A very long walk skips steps evenly.

    Args:
        words: The instruction, and any directions that the guide gave at the start.
        names: What the navigator and the guide are called.
    """
    trajectory, task = record.trajectory, (Caption("Instruction", words[0]),)
    asked, last = question_visits(trajectory), len(trajectory.path) - 1
    script: tuple[Caption, ...] = (*task, Caption(names[1], words[1], _GUIDE)) if words[1] else task
    turns = 0
    yield _Shot(0, 0, script, _pause(record.instruction), is_talking=True)
    for visit in sorted({*range(0, last, math.ceil((last + 1) / _MOST_STEPS)), *asked, last}):
        yield _Shot(visit, turns, script, beats_per_step)
        while turns < len(asked) and asked[turns] == visit:
            turn, turns = trajectory.dialog[turns], turns + 1
            script = (*task, Caption(names[0], turn.question, _NAVIGATOR))
            yield _Shot(visit, turns, script, _pause(turn.question), is_talking=True)
            script = (*script, Caption(names[1], turn.answer, _GUIDE))
            yield _Shot(visit, turns, script, _pause(turn.answer), is_talking=True)
    yield _Shot(last, turns, script, 3 * _BEATS_PER_S, final=True)


def _thanks(credits: Sequence[Credit]) -> Caption:
    creators = "; ".join(sorted({credit.creator for credit in credits}))
    return Caption("Models by", f"{creators}. The run's report has the licences.")


def _pause(words: str) -> int:
    return round(_BEATS_PER_S * min(max(len(words.split()) / _WORDS_PER_S, 1), _LONGEST_PAUSE_S))
