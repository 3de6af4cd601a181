"""One writer's way with words: terse or wordy, with favourite verbs and names for things."""

import math
import random
import re

from askway.language._tour import Door, Landmark, Names

_CHOICE = re.compile(r"\(([^()]*)\)")
_WALKS = ("walk", "walk", "walk", "go", "go", "head", "move")
_FURTHER_WORDS = {
    "hallway": ("hall", "hall", "hallway"),
    "entrance hall": ("entryway", "entry"),
    "landing": ("hallway", "hall"),
    "living room": ("sitting room", "living area"),
    "kitchen": ("kitchen", "kitchen", "kitchen area"),
    "bathroom": ("bathroom", "restroom"),
    "powder room": ("bathroom", "small bathroom"),
    "walk-in closet": ("closet", "closet"),
    "home theater": ("theater room",),
    "gym": ("workout room",),
    "stairs": ("stairs", "steps", "staircase"),
    "dining table": ("table",),
    "painting": ("artwork",),
    "plant": ("potted plant",),
    "rug": ("area rug",),
    "stove": ("oven",),
}


class Voice:
    """The choices of wording that do not change what is said."""

    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self._wordiness = rng.random()
        self._favourite_walk = rng.choice(_WALKS)
        self._words: dict[Names, str] = {}

    def _sentences(self, clauses: list[str], ending: str) -> str:
        """Join clauses as people do: one, two or three to a sentence, and now and then all in one breath."""
        rng = self._rng
        if rng.random() < 0.06 and clauses:
            return f"{_capital(', '.join(clauses))} and {ending}."
        sentences: list[str] = []
        pending = [*clauses, ending]
        while pending:
            size = rng.choice((1, 2, 2, 2, 3))
            # A clause with its own comma or "and" reads badly in the middle of a list.
            size = next((at for at, each in enumerate(pending[:size]) if at and re.search(", | and ", each)), size)
            group, pending = pending[:size], pending[size:]
            link = self._say("( and| and| and|, then| and then| then)" if " and " not in group[0] else ", then")
            sentence = f"{', '.join(group[:-1])}{link} {group[-1]}" if len(group) > 1 else group[0]
            if sentences and "then" not in sentence and "," not in sentence and self._feels_like(0.12):
                sentence = self._say(f"(then|then|next,|from there,|now) {sentence}")
            sentences.append(f"{_capital(sentence)}.")
        return " ".join(sentences)

    def _distance(self, length_m: float) -> str:
        if length_m < 2.2:
            return self._say("(a few steps|a couple of steps|a little way|a short distance)")
        return self._say(f"(about|around|roughly) ({round(length_m)} meters|{round(length_m / 0.3048 / 5) * 5} feet)")

    def _thing(self, landmark: Landmark) -> str:
        colour = landmark.colour if landmark.one_of_many or self._feels_like(0.35) else None
        material = landmark.material if self._feels_like(0.12) else None
        return " ".join(word for word in ("the", colour, material, self._name(landmark.names)) if word)

    def _side(self, landmark: Landmark, chance: float) -> str:
        if landmark.side == "ahead" or not self._feels_like(chance):
            return ""
        return self._say(f" (on|on|on|to) (the|your|your) {landmark.side}")

    def _opening(self, door: Door) -> str:
        patterns = {"doorway": "(door|door|doorway)", "archway": "(archway|opening|wide doorway)", "open": "opening"}
        return self._say(patterns[door.kind])

    def _name(self, names: Names) -> str:
        """A writer keeps to one word for a thing."""
        if names not in self._words:
            self._words[names] = self._rng.choice((names[0], *names, *_FURTHER_WORDS.get(names[0], ())))
        return self._words[names]

    def _walk(self) -> str:
        return self._favourite_walk if self._rng.random() < 0.6 else self._rng.choice(_WALKS)

    def _feels_like(self, chance: float) -> bool:
        """Whether to add something that the average writer adds by this chance."""
        return self._rng.random() < math.pow(chance, 2.2 - 1.8 * self._wordiness)

    def _say(self, pattern: str) -> str:
        while _CHOICE.search(pattern):
            pattern = _CHOICE.sub(lambda choice: self._rng.choice(choice[1].split("|")), pattern)
        return pattern


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]
