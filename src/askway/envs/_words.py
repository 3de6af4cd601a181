"""A space of text in any script, which also works in vector environments that share memory."""

import string
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import Text
from gymnasium.vector.utils import read_from_shared_memory, write_to_shared_memory
from numpy.typing import NDArray

from askway.core import InputError


class Words(Text):
    """Any `str` of up to `max_length` characters. Samples are drawn from `charset`."""

    def __init__(self, max_length: int, charset: str = string.printable) -> None:
        super().__init__(max_length, min_length=0, charset=charset)

    def contains(self, x: Any) -> bool:
        return isinstance(x, str) and len(x) <= self.max_length

    def __repr__(self) -> str:
        return f"Words({self.max_length})"


class _LiveWords(Sequence[str]):
    """`AsyncVectorEnv` reads shared memory once, and counts on getting a view. For `Text` it gets stale strings."""

    def __init__(self, strings: NDArray[np.str_]) -> None:
        self._strings = strings

    def __len__(self) -> int:
        return len(self._strings)

    def __getitem__(self, index: Any) -> Any:
        return tuple(self._strings.tolist())[index]

    def __deepcopy__(self, memo: object) -> tuple[str, ...]:
        return tuple(self._strings.tolist())


def _strings_in(space: Words, shared_memory: Any) -> NDArray[np.str_]:
    """Gymnasium gives a `Text` four bytes for each character, as NumPy's strings have."""
    return np.frombuffer(shared_memory.get_obj(), np.dtype((np.str_, space.max_length)))


@read_from_shared_memory.register(Words)
def _read(space: Words, shared_memory: Any, n: int = 1) -> Any:
    return _LiveWords(_strings_in(space, shared_memory))


@write_to_shared_memory.register(Words)
def _write(space: Words, index: int, value: str, shared_memory: Any) -> None:
    if value not in space:
        raise InputError(f"A text is over the limit of {space.max_length} characters. Pass shared_memory=False.")
    _strings_in(space, shared_memory)[index] = value
