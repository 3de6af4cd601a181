"""What the names of an avatar's joints and clips say."""

import re
from collections.abc import Iterable, Sequence

from askway.worlds.town.bodies import _skeleton as bones

# In this order, so that "forearm" is no arm and "Sitting_Idle" is no idling.
_LIMBS = (
    (("upleg", "upperleg", "thigh"), bones.THIGHS),
    (("leg", "shin", "calf"), bones.SHINS),
    (("foot", "ankle"), bones.FEET),
    (("forearm", "lowerarm"), bones.FOREARMS),
    (("arm",), bones.ARMS),
    (("hand", "wrist"), bones.HANDS),
)
_CLIP_WORDS = {
    "sitting": {"sit", "sitting", "seated"},
    "walking": {"walk", "walking", "walkcycle"},
    "pointing": {"point", "pointing"},
    "talking": {"talk", "talking", "speak", "speaking", "chat", "chatting"},
    "idling": {"idle", "idling", "stand", "standing"},
}
_SIDES = {"l": 0, "left": 0, "r": 1, "right": 1}
_HELPERS = {"ik", "pole", "target", "twist", "mch"}
# Clips with these words go the wrong way, or from one motion to another.
_UNFIT = {"back", "backward", "backwards", "left", "right", "strafe", "crouch", "jump", "turn"}
_UNFIT |= {"to", "up", "down", "enter", "exit", "start", "stop"}


def _words(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name)]


def find_joints(names: Sequence[str], among: Iterable[int]) -> dict[int, int]:
    """An avatar's joint for each limb joint and the head of the built-in skeleton. It is empty if a limb is missing."""
    found: dict[int, int] = {}
    for joint in sorted(among):
        words = _words(names[joint])
        sides, rest = [_SIDES[word] for word in words if word in _SIDES], "".join(w for w in words if w not in _SIDES)
        pair = next((pair for endings, pair in _LIMBS if rest.endswith(endings)), None)
        if pair and sides and _HELPERS.isdisjoint(words):
            found.setdefault(pair[sides[0]], joint)
        elif rest.endswith("head"):
            found.setdefault(bones.HEAD, joint)
    return found if all(each in found for _, pair in _LIMBS for each in pair) else {}


def find_clips(names: Iterable[str]) -> dict[str, str]:
    """For each motion that has any, the clip with the plainest name."""
    found: dict[str, str] = {}
    for name in sorted(names, key=lambda name: len(_words(name))):
        words = set(_words(name))
        motion = next((motion for motion, own in _CLIP_WORDS.items() if own & words), None)
        if motion and _UNFIT.isdisjoint(words):
            found.setdefault(motion, name)
    return found
