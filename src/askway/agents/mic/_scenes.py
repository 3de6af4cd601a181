"""ROASP, the room-and-object perceiver, for each kind of sight."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from askway.agents.mic._parts import Scene
from askway.agents.mic._rooms import HALLWAY, STAIRS
from askway.core import Sight, View
from askway.language import FABRIC, ROOM_OF, landmarks_of, mentions_in
from askway.models import Rgb

SIGLIP = "google/siglip-base-patch16-224"
OBJECTS = 3
_SIGHTS_KEPT = 20_000
# The vote of a word for a room. A room's own name has 1, except that captions call any white wall a bathroom.
_VOTES = {thing: (room, 0.7) for thing, room in ROOM_OF.items()} | {
    "bathroom": ("bathroom", 0.5),
    "door": (HALLWAY, 0.3),
    STAIRS: (STAIRS, 0.7),
    "railing": (STAIRS, 0.5),
    "table": ("dining room", 0.7),
    "chair": ("dining room", 0.3),
    "chandelier": ("dining room", 0.3),
}


class ScenePerceiver:
    """Names a place's room and three objects: from the room that the sight gives, or else images, captions or labels.

    Args:
        classifier: The SigLIP model for images, by its name on the Hugging Face hub or its folder.
    """

    def __init__(self, classifier: str = SIGLIP) -> None:
        self._classifier = classifier
        # By identity, since hashing a sight costs as much as reading it. Holding the sight keeps its id in use.
        self._known: dict[int, tuple[Sight, Scene]] = {}

    def perceive(self, sight: Sight) -> Scene:
        if known := self._known.get(id(sight)):
            return known[1]
        images = [frame.rgb for frame in sight.frames if frame.rgb is not None]
        scene = self._from_images(images) if images and sight.room is None else _from_words(sight)
        if not sight.frames:  # They are too large to hold, and SigLIP remembers its own work.
            if len(self._known) >= _SIGHTS_KEPT:
                del self._known[next(iter(self._known))]
            self._known[id(sight)] = sight, scene
        return scene

    def _from_images(self, images: Sequence[Rgb]) -> Scene:
        from askway.perception import Perceiver

        perceiver = Perceiver(classifier=self._classifier)
        rooms = perceiver.objects(images, [*perceiver.room_names, STAIRS, "entryway"])
        return Scene(_likeliest(rooms)[0], _likeliest(perceiver.objects(images, perceiver.things))[:OBJECTS])


def _likeliest(views: Iterable[Mapping[str, float]]) -> tuple[str, ...]:
    """Names by their mean chance. Each view's softmax comes first, so that no one view can outvote the rest."""
    totals: dict[str, float] = defaultdict(float)
    for view in views:
        for name, chance in view.items():
            totals[name] += chance
    return tuple(sorted(totals, key=lambda name: (-totals[name], name)))


def _from_words(sight: Sight) -> Scene:
    captions = [caption for view in sight.views for caption in view.captions]
    # Labels with keys are the task's true objects to choose among. They serve only where nothing else is seen.
    unkeyed = [label.name for label in sight.labels if label.key is None]
    if sight.room is not None and unkeyed:
        return Scene(sight.room, _commonest(unkeyed))
    readings = [_read(text) for text in captions or unkeyed or [label.name for label in sight.labels]]
    room = sight.room or next(iter(_likeliest(votes for votes, _ in readings)), None)
    return Scene(room, _commonest(thing for _, things in readings for thing in things))


def _commonest(names: Iterable[str]) -> tuple[str, ...]:
    """Ties go by the alphabet, since the order of views depends on the way that the agent faces."""
    counts = Counter(names)
    return tuple(sorted(counts, key=lambda name: (name in FABRIC, -counts[name], name))[:OBJECTS])


@lru_cache(maxsize=65536)
def _read(text: str) -> tuple[Mapping[str, float], tuple[str, ...]]:
    """A caption's votes for rooms, and its things. Votes are in tenths, so that their sum is the same in any order."""
    votes: dict[str, float] = defaultdict(float)
    for mention in {each.name: each for each in mentions_in(text)}.values():
        if mention.is_room or mention.name in _VOTES:
            room, vote = _VOTES.get(mention.name, (mention.name, 1.0))
            votes[room] += round(10 * vote)
    return votes, tuple(each.name for each, _ in landmarks_of(Sight((View(0.0, (text,)),))) if not each.is_room)
