"""Refusing a sight that a network was not trained on."""

from pathlib import Path

from askway.core import InputError, Sight
from askway.learning._panorama import feature_size
from askway.learning._weights import Header


def check_sight(sight: Sight, wanted_size: int, header: Header, file: Path) -> None:
    if sight.frames and not sight.views:
        raise InputError(
            f"{header.model} takes images as features. Run `askway features`, then add --set features=FILE."
        )
    if (given_size := feature_size(sight)) != wanted_size:
        had, has = (f"features of size {size}" if size else "words" for size in (wanted_size, given_size))
        raise InputError(
            f"{file} was trained on {had}, but this run gives {has}. Use --sight {header.sight} with the same files, "
            f"or train on these: askway train {header.model} --sight SIGHT --out DIR"
        )
