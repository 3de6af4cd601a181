"""Eight-bit matrix products, which processors with VNNI do over twice as fast."""

import torch
from torch import Tensor, nn


def is_quicker(device: torch.device) -> bool:
    """Elsewhere, PyTorch's integer product is a plain loop."""
    return device.type == "cpu" and bool(getattr(torch.cpu, "_is_vnni_supported", bool)())


def quantise(layers: nn.Module) -> None:
    for parent in list(layers.modules()):
        for name, child in parent.named_children():
            # What enters an MLP's second layer has outliers, and rounding it would treble the error in scores.
            if isinstance(child, nn.Linear) and name != "fc2":
                setattr(parent, name, _Int8Linear(child))


class _Int8Linear(nn.Module):  # type: ignore[misc]
    """Each token has its own scale, so an image's result doesn't depend on the others in its batch."""

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        self._weights, scales = _rounded(layer.weight)
        self._scales, self._bias = scales.T, layer.bias

    def forward(self, inputs: Tensor) -> Tensor:
        rows, scales = _rounded(inputs.flatten(0, -2))
        outputs = torch._int_mm(rows, self._weights.T).float().mul_(scales)
        return torch.addcmul(self._bias, outputs, self._scales, out=outputs).view(*inputs.shape[:-1], -1)


def _rounded(rows: Tensor) -> tuple[Tensor, Tensor]:
    scales = rows.abs().amax(dim=1, keepdim=True).clamp_(min=1e-12) / 127
    return (rows / scales).round_().to(torch.int8), scales
