"""Weights on disk: one safetensors file, whose header says what they are and in which version of the format."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, TypeVar

import safetensors
import safetensors.torch
import torch
from pydantic import BaseModel, ConfigDict, ValidationError
from torch import Tensor, nn

from askway.core import InputError

WEIGHTS_FILE = "weights.safetensors"
_KEY = "askway"
_SUITED = "Give it the run's --task, --sight and --data, and --episodes of a training split (see docs/training.md)."
_Config = TypeVar("_Config", bound=BaseModel)


class DamagedWeights(InputError):
    """A file that is not what was saved."""


class Header(BaseModel):
    """All about some weights that is not a tensor.

    Attributes:
        model: The name that `askway train` took, such as "duet".
        config: What its network is built from.
        sight: The kind that it was trained on.
        training: How it was trained. Only labels and resuming depend on it.
    """

    model_config = ConfigDict(frozen=True, protected_namespaces=())

    format: Literal[1] = 1
    model: str
    config: dict[str, Any]
    vocabulary: tuple[str, ...] = ()
    sight: str = ""
    training: dict[str, Any] = {}

    @property
    def provenance(self) -> dict[str, str]:
        """What a run is labelled with."""
        facts = self.training | {"sight": self.sight}
        return {name: str(facts[name])[:40] for name in ("model", "preset", "task", "sight") if facts.get(name)}

    def config_as(self, kind: type[_Config], source: Path) -> _Config:
        try:
            return kind.model_validate(self.config)
        except ValidationError as error:
            fault = error.errors()[0]
            raise damaged(source, self.model, f"its config is wrong at {fault['loc']}: {fault['msg']}") from None


def train_command(model: str) -> str:
    return f"askway train {model} --out DIR"


def damaged(source: Path, model: str, why: str) -> DamagedWeights:
    return DamagedWeights(f"{source} cannot be used: {why}. Copy it again, or make new weights: {train_command(model)}")


def save_tensors(file: Path, tensors: Mapping[str, Tensor], header: Header) -> None:
    """The file is replaced at one stroke, so a kill or a power cut leaves either the old one or the new."""
    on_cpu = {name: tensor.detach().cpu().contiguous() for name, tensor in tensors.items()}
    partial = file.with_name(f".{file.name}.partial")
    with partial.open("wb") as stream:
        stream.write(safetensors.torch.save(on_cpu, {_KEY: header.model_dump_json()}))
        stream.flush()
        os.fsync(stream.fileno())
    partial.replace(file)


def weights_file(path: Path | None, model: str, option: str = "--weights ") -> Path:
    """The file itself, given that or the folder of its training."""
    if path is None:
        raise InputError(
            f"{model} needs trained weights. Make them with `{train_command(model)}`, then add {option}DIR. {_SUITED}"
        )
    path = Path(path).expanduser()
    file = path / WEIGHTS_FILE if path.is_dir() else path
    if not file.is_file():
        raise InputError(f"There are no weights at {file}. Make them with `{train_command(model)}`. {_SUITED}")
    return file


def load_tensors(file: Path, *models: str) -> tuple[dict[str, Tensor], Header]:
    """The tensors and the header of a file, which must hold one of `models`."""
    try:
        with safetensors.safe_open(file, "pt") as stored:
            text = (stored.metadata() or {}).get(_KEY)
            tensors = {name: stored.get_tensor(name) for name in stored.keys()} if text else {}  # noqa: SIM118
    except (safetensors.SafetensorError, OSError) as error:
        raise damaged(file, models[0], f"it is cut off, or is not safetensors ({error})") from None
    if text is None:
        raise damaged(file, models[0], "Askway did not write it")
    try:
        header = Header.model_validate_json(text)
    except ValidationError as error:
        if error.errors()[0]["loc"] == ("format",):
            raise InputError(f"{file} is in a newer format than this Askway reads. Upgrade Askway.") from None
        raise damaged(file, models[0], "its header is damaged") from None
    if header.model not in models:
        wanted = f"{' or '.join(models)}. Make those with `{train_command(models[0])}`"
        raise InputError(f"{file} holds the weights of {header.model}, not of {wanted}.")
    return tensors, header


def filled(build: Any, tensors: Mapping[str, Tensor], source: Path, model: str) -> nn.Module:
    """The network that `build()` makes, with these weights. It takes no memory until they are known to fit."""
    if any(name.startswith("optimizer.") for name in tensors):
        raise InputError(f"{source} is a checkpoint, which only `askway train {model}` reads. Use {WEIGHTS_FILE}.")
    tensors = {name: tensor.float() for name, tensor in tensors.items()}
    try:
        with torch.device("meta"):
            network = build()
    except IndexError:  # A table of words must have the row that pads.
        raise damaged(source, model, "its vocabulary is missing") from None
    wanted = {name: tuple(tensor.shape) for name, tensor in network.state_dict().items()}
    if misfits := wanted.items() ^ {name: tuple(tensor.shape) for name, tensor in tensors.items()}.items():
        raise damaged(source, model, f"its tensor {min(misfits)[0]} does not fit its config")
    if not all(tensor.isfinite().all() for tensor in tensors.values()):
        raise damaged(source, model, "some of its numbers are not finite")
    network.load_state_dict(tensors, assign=True)
    return network.eval()
