"""Seeds that depend on neither the process nor the order of play."""

import hashlib


def derive_seed(seed: int, name: str) -> int:
    """A 31-bit seed, which every library accepts, for the episode or purpose called `name`."""
    return int.from_bytes(hashlib.sha256(f"{seed}/{name}".encode()).digest()[:4]) >> 1
