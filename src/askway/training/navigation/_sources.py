"""What there is to pretrain on besides the episodes."""

from collections.abc import Iterator

from askway.core import load_plugin
from askway.tasks import TASKS
from askway.training.navigation._lessons import Lesson, lessons_of
from askway.worlds import Site

_ERRANDS_A_HOUSE = 5
_SEEDS = 2_000_000


def generated_lessons(houses: int, seed: int) -> list[Lesson]:
    """Errands in generated houses, in the manner of REVERIE's."""
    if not houses:
        return []
    task = load_plugin("task", "reverie", TASKS)()
    return lessons_of(task, task.generate(seed=_SEEDS + seed, count=houses * _ERRANDS_A_HOUSE).episodes, seed)


def seen_texts(site: Site) -> Iterator[str]:
    """All the words that a navigator can meet in a house, once for each place."""
    for sight in site.navigator_sights:
        captions = {caption for view in sight.views for caption in view.captions}
        yield " ".join([sight.room or "", *captions, *(" ".join((each.name, *each.traits)) for each in sight.labels)])
