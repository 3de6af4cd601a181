"""The shader, compiled for each set of outputs, and the layouts of what it reads."""

from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np
import wgpu


class Target(NamedTuple):
    """An output as the GPU holds it."""

    format: str
    wgsl: str
    dtype: type[np.generic]
    channels: int


# Depth is written as a float's bits, because WGSL has no infinity for the sky.
TARGETS = {
    "rgb": Target("rgba8unorm", "vec4f", np.uint8, 4),
    "depth": Target("r32uint", "u32", np.float32, 1),
    "instances": Target("r32sint", "i32", np.int32, 1),
    "normals": Target("rgba32float", "vec4f", np.float32, 4),
}
DEPTH_FORMAT = "depth32float"


@cache
def layouts(device: wgpu.GPUDevice) -> tuple[wgpu.GPUBindGroupLayout, wgpu.GPUBindGroupLayout]:
    """Those of the shader's two groups: the scene, and a bank of textures."""

    def layout(*kinds: dict[str, Any]) -> wgpu.GPUBindGroupLayout:
        entries = [{"binding": number, "visibility": "VERTEX|FRAGMENT", **kind} for number, kind in enumerate(kinds)]
        return device.create_bind_group_layout(entries=entries)

    stored = {"buffer": {"type": "read-only-storage"}}
    scene = layout(*[stored] * 5, {"buffer": {"type": "uniform"}}, {"sampler": {"type": "filtering"}})
    return scene, layout({"texture": {"sample_type": "float", "view_dimension": "2d-array"}})


@cache
def surface_pipeline(
    device: wgpu.GPUDevice, targets: tuple[str, ...], holed: bool, one_sided: bool
) -> wgpu.GPURenderPipeline:
    shader = _shader(device, targets)
    cluster = {"format": "uint32x4", "offset": 0, "shader_location": 0}
    return device.create_render_pipeline(
        layout=device.create_pipeline_layout(bind_group_layouts=list(layouts(device))),
        vertex={
            "module": shader,
            "entry_point": "place",
            "buffers": [{"array_stride": 16, "step_mode": "instance", "attributes": [cluster]}],
        },
        primitive={"front_face": "ccw", "cull_mode": "back" if one_sided else "none"},
        depth_stencil={"format": DEPTH_FORMAT, "depth_write_enabled": True, "depth_compare": "greater"},
        fragment=_fragment(shader, "holed" if holed else "solid", targets),
    )


@cache
def sky_pipeline(device: wgpu.GPUDevice, targets: tuple[str, ...]) -> wgpu.GPURenderPipeline:
    shader = _shader(device, targets)
    return device.create_render_pipeline(
        layout=device.create_pipeline_layout(bind_group_layouts=[layouts(device)[0]]),
        vertex={"module": shader, "entry_point": "backdrop", "buffers": []},
        depth_stencil={"format": DEPTH_FORMAT, "depth_write_enabled": False, "depth_compare": "greater-equal"},
        fragment=_fragment(shader, "sky", targets),
    )


def _fragment(shader: wgpu.GPUShaderModule, entry_point: str, targets: tuple[str, ...]) -> dict[str, Any]:
    formats = [{"format": TARGETS[name].format} for name in targets]
    return {"module": shader, "entry_point": entry_point, "targets": formats}


@cache
def _shader(device: wgpu.GPUDevice, targets: tuple[str, ...]) -> wgpu.GPUShaderModule:
    """`pixel` drops the other outputs, and the compiler then drops the work that led to them."""
    fields = ", ".join(f"@location({number}) {name}: {TARGETS[name].wgsl}" for number, name in enumerate(targets))
    parameters = ", ".join(f"{name}: {target.wgsl}" for name, target in TARGETS.items())
    outputs = f"struct Pixel {{ {fields} }}\nfn pixel({parameters}) -> Pixel {{ return Pixel({', '.join(targets)}); }}"
    return device.create_shader_module(code=(files(__package__) / "_scene.wgsl").read_text(encoding="utf-8") + outputs)
