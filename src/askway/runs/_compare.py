"""The paired comparison of two runs."""

from collections.abc import Mapping
from dataclasses import dataclass

from askway.core import InputError
from askway.runs._folder import PathLike, RunFolder
from askway.runs._metrics import metric_named
from askway.runs._results import Result, read_plays, summarize_run
from askway.runs._statistics import Interval, difference_interval, samples


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """Two runs on the episodes that both played.

    Attributes:
        first: With `second`, each run's figures on those episodes alone.
        differences: The second run's mean less the first's, for each metric that both have.
        intervals: 95% intervals of the differences, paired by episode and clustered by house.
        unpaired: How many episodes only one of the runs has. They are left out.
    """

    first: Result
    second: Result
    differences: Mapping[str, float]
    intervals: Mapping[str, Interval]
    unpaired: int

    def to_dict(self) -> dict[str, object]:
        """The object that `--json` prints."""
        return {
            "task": self.first.task,
            "episodes": self.first.episodes,
            "unpaired": self.unpaired,
            "differences": dict(self.differences),
            "intervals": {key: list(interval) for key, interval in self.intervals.items()},
            "first": self.first.to_dict(),
            "second": self.second.to_dict(),
        }


def compare(first: PathLike, second: PathLike) -> Comparison:
    """Compare two run folders of one task, episode by episode."""
    folders = RunFolder(first), RunFolder(second)
    tasks = [folder.manifest.settings.task for folder in folders]
    if tasks[0] != tasks[1]:
        raise InputError(f"{first} is a run of {tasks[0]}, and {second} of {tasks[1]}. Compare runs of one task.")
    posed = [_problems(folder) for folder in folders]
    shared = {episode for episode, problem in posed[0].items() if posed[1].get(episode) == problem}
    if not shared:
        raise InputError(
            f"{first} and {second} have no episode in common. "
            "Run both on the same --episodes, or with the same --seed where episodes are generated."
        )
    plays = [[play for play in read_plays(folder) if play.episode in shared] for folder in folders]
    results = [summarize_run(folder, paired, is_part=True) for folder, paired in zip(folders, plays, strict=True)]
    before, after = samples(plays[0]), samples(plays[1])
    keys = [key for key in results[0].metrics if key in after]
    intervals = {key: difference_interval(before[key], after[key], is_rate=metric_named(key).is_rate) for key in keys}
    return Comparison(
        first=results[0],
        second=results[1],
        differences={key: after[key].mean - before[key].mean for key in keys},
        intervals={key: interval for key, interval in intervals.items() if interval},
        unpaired=len(posed[0]) + len(posed[1]) - 2 * len(shared),
    )


def _problems(folder: RunFolder) -> dict[tuple[str, str, str], tuple[str, tuple[int, ...]]]:
    """What each episode asked for: different files can use one id for different episodes."""
    return {(each.split, each.id, each.scene): (each.instruction, each.goals) for each in folder.records()}
