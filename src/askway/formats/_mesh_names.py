"""Class names from the names that modellers give to things."""

import re
import unicodedata

_WORD_CASES = re.compile(r"A+(?!a)|A?a+")
_IDENTIFIERS = re.compile(
    r"(?<![a-zA-Z])(?=[a-fA-F]*\d+[a-fA-F]+\d)[\da-fA-F]{8,}|\.(?:obj|ply|glb|gltf|fbx|dae|jpg|png)\b"
)
_SHOP_TALK = """
    armature bezier chunk circle clone collision component cone copy cube curve cylinder default empty geo geom geometry
    gltf group grp icosphere instance lod mat material mesh model node none null obj object part plane poly polygon
    prefab primitive root scene shape sketchfab sm sphere sub submesh surface torus untitled visual world
"""
_MEANINGLESS = frozenset(_SHOP_TALK.split())
_ARCHITECTURE = {
    **{
        word + ending: word
        for word in ("wall", "floor", "ceiling", "door", "window", "railing")
        for ending in ("", "s")
    },
    **dict.fromkeys(("stair", "stairs", "staircase"), "stairs"),
    "ground": "ground",
}


def class_name(name: object) -> str:
    """ "coffee table" for "CoffeeTableB_01", "wall" for "HouseWall.002", and nothing for "Cube.017" or "mesh_3"."""
    text = _IDENTIFIERS.sub(" ", unicodedata.normalize("NFC", name[:200])) if isinstance(name, str) else ""
    words = [word for word in _words(text) if len(word) > 1 and word not in _MEANINGLESS]
    return _ARCHITECTURE.get(words[-1], " ".join(words)) if words else ""


def _words(text: str) -> list[str]:
    """Split by a pattern of the letters' cases, as `re` has no class for capitals beyond ASCII."""
    cases = "".join("A" if letter.isupper() else "a" if letter.isalpha() else " " for letter in text)
    return [text[word.start() : word.end()].lower() for word in _WORD_CASES.finditer(cases)]
