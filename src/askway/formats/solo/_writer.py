"""Writing one sequence, with all six of the annotations that FreeAskWorld has."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic_core import to_json

from askway.formats._unity import axes_to_unity, to_unity, unity_rotation
from askway.formats.solo._boxes import Box2D, Box3D
from askway.formats.solo._capture import normal_axes
from askway.formats.solo._images import exr_bytes, png_bytes
from askway.formats.solo._records import TYPE_PREFIX
from askway.scenes import Camera

_ANNOTATIONS = {
    "BoundingBox3D": ("bounding box 3D", "A box round each labelled object in view, in the camera's frame."),
    "BoundingBox2D": ("bounding box", "A rectangle round the pixels of each labelled object."),
    "InstanceSegmentation": ("instance segmentation", "A colour for each labelled object."),
    "SemanticSegmentation": ("semantic segmentation", "A colour for each category."),
    "Depth": ("Depth", "Metres along the camera's axis, in the red channel. The sky is 0."),
    "Normal": ("Normal", "Normals along the camera's right, top and back, from -1 to 1 as 0 to 1. The sky is 0."),
}
_CAMERA = f"{TYPE_PREFIX}RGBCamera"
_AT_REST = {"velocity": [0.0] * 3, "acceleration": [0.0] * 3}
# It is odd, so no two instances get one colour.
_SCATTER = 0x9E3779


@dataclass(frozen=True)
class Categories:
    """`colours` has every category's red, green and blue. Those of `boxed` are numbered from 1."""

    colours: Mapping[str, tuple[int, int, int]]
    boxed: Sequence[str]


@dataclass(frozen=True, eq=False, kw_only=True)
class Shot:
    """What one camera saw, as `Capture` gives it back. `classes` are indices into `Categories.colours`, or -1."""

    camera: Camera
    rgb: NDArray[np.uint8]
    depth_m: NDArray[np.float32]
    normals: NDArray[np.float32]
    instances: NDArray[np.int32]
    classes: NDArray[np.int32]
    boxes_2d: Sequence[Box2D]
    boxes_3d: Sequence[Box3D]


class SoloWriter:
    """Frames come a second apart."""

    def __init__(self, folder: Path, cameras: Sequence[str], categories: Categories) -> None:
        self._folder, self._cameras, self._categories, self._steps = folder, cameras, categories, 0
        self._label_ids = {name: number for number, name in enumerate(categories.boxed, 1)}
        self._palette = np.array([(*each, 255) for each in (*categories.colours.values(), (0, 0, 0))], np.uint8)
        (folder / "sequence.0").mkdir(parents=True)

    def add(self, shots: Sequence[Shot]) -> None:
        step = self._steps
        captures = [self._capture(number, shot) for number, shot in enumerate(shots)]
        frame = {"frame": step, "sequence": 0, "step": step, "timestamp": float(step), "captures": captures}
        self._write("frame_data.json", to_json(frame))
        self._steps += 1

    def finish(self) -> None:
        spec = [{"label_id": number, "label_name": name} for name, number in self._label_ids.items()]
        definitions = [
            _heading(kind, number) | ({"spec": spec} if kind.startswith(("Bounding", "Instance")) else {})
            for number in range(len(self._cameras))
            for kind in _ANNOTATIONS
        ]
        timing = {"firstCaptureFrame": 0.0, "captureTriggerMode": "Manual", "simulationDeltaTime": 1.0}
        timing |= {"framesBetweenCaptures": 0, "manualSensorsAffectTiming": False}
        sensors = [
            {"@type": _CAMERA, "id": id, "modality": "camera", "description": "", **timing} for id in self._cameras
        ]
        metadata = {
            "unityVersion": "",
            "perceptionVersion": "1.0.0-preview.1",
            "renderPipeline": "Askway",
            # No clock is read, so that the same command writes the same files.
            "simulationStartTime": "",
            "simulationEndTime": "",
            "scenarioRandomSeed": 0,
            "totalFrames": self._steps,
            "totalSequences": 1,
            "sensors": list(self._cameras),
            "metricCollectors": [],
            "annotators": [{"name": each["id"], "type": each["@type"]} for each in definitions],
        }
        for name, value in {
            "annotation_definitions": {"annotationDefinitions": definitions},
            "sensor_definitions": {"sensorDefinitions": sensors},
            "metric_definitions": {},
            "metadata": metadata,
        }.items():
            (self._folder / f"{name}.json").write_bytes(to_json(value, indent=1))

    def _write(self, ending: str, content: bytes) -> str:
        (self._folder / "sequence.0" / (name := f"step{self._steps}.{ending}")).write_bytes(content)
        return name

    def _capture(self, number: int, shot: Shot) -> dict[str, Any]:
        id, camera = self._cameras[number], shot.camera
        size = [float(camera.width), float(camera.height)]

        def image(kind: str, ending: str, content: bytes) -> dict[str, Any]:
            name = self._write(f"{id}.{_heading(kind, number)['id']}.{ending}", content)
            return {"imageFormat": ending.title(), "dimension": size, "filename": name}

        right, down, ahead = camera.axes
        axes, is_surface = np.array([right, ahead, -down]), np.isfinite(shot.depth_m)
        depth = np.zeros((*is_surface.shape, 4), np.float32)
        depth[..., 0], depth[..., 3] = np.where(is_surface, shot.depth_m, 0), is_surface
        normals = np.ones(depth.shape, np.float32)
        normals[..., :3] = (shot.normals @ (normal_axes(axes).T / 2).astype(np.float32) + 0.5) * is_surface[..., None]
        names, colours = (
            list(self._categories.colours),
            _colours_of(np.array([each.instance for each in shot.boxes_2d])),
        )
        in_view = np.flatnonzero(np.bincount(shot.classes.ravel() + 1)[1:]).tolist()
        annotations = {
            "BoundingBox3D": {"values": self._solid_boxes(shot.boxes_3d, camera.pose.position, axes)},
            "BoundingBox2D": {
                "values": [
                    self._label(box) | {"origin": [box.left, box.top], "dimension": [box.width, box.height]}
                    for box in shot.boxes_2d
                ]
            },
            "InstanceSegmentation": image("InstanceSegmentation", "png", png_bytes(_colours_of(shot.instances)))
            | {
                "instances": [
                    self._label(b) | {"color": c} for b, c in zip(shot.boxes_2d, colours.tolist(), strict=True)
                ]
            },
            "SemanticSegmentation": image("SemanticSegmentation", "png", png_bytes(self._palette.take(shot.classes, 0)))
            | {"instances": [{"labelName": names[n], "pixelValue": self._palette[n].tolist()} for n in in_view]},
            "Depth": image("Depth", "exr", exr_bytes(depth)) | {"measurementStrategy": "Depth"},
            "Normal": image("Normal", "exr", exr_bytes(normals.astype(np.float16))),
        }
        across, upward = (2 * camera.focal_px / side for side in size)
        return {
            "@type": _CAMERA,
            "id": id,
            "description": "",
            "position": to_unity(camera.pose.position).tolist(),
            "rotation": unity_rotation(camera.pose.heading, camera.pitch_rad),
            **_AT_REST,
            "filename": self._write(f"{id}.png", png_bytes(shot.rgb)),
            "imageFormat": "Png",
            "dimension": size,
            "projection": "Perspective",
            "matrix": [across, 0.0, 0.0, 0.0, upward, 0.0, 0.0, 0.0, -1.0],
            "annotations": [_heading(kind, number) | {"sensorId": id} | rest for kind, rest in annotations.items()],
        }

    def _label(self, box: Box2D | Box3D) -> dict[str, Any]:
        return {"instanceId": box.instance, "labelId": self._label_ids[box.category], "labelName": box.category}

    def _solid_boxes(self, boxes: Sequence[Box3D], eye: NDArray[Any], axes: NDArray[Any]) -> list[dict[str, Any]]:
        if not boxes:
            return []
        fields = {
            "translation": to_unity((np.array([box.middle for box in boxes]) - eye) @ axes.T).round(5).tolist(),
            "size": to_unity([box.size_m for box in boxes]).round(5).tolist(),
            "rotation": axes_to_unity(np.array([box.axes for box in boxes]) @ axes.T).round(8).tolist(),
        }
        return [
            self._label(box) | {name: values[number] for name, values in fields.items()} | _AT_REST
            for number, box in enumerate(boxes)
        ]


def _heading(kind: str, camera: int) -> dict[str, Any]:
    """Perception tells the cameras' annotations apart by suffixes: none, then _0, _1 and so on."""
    name, description = _ANNOTATIONS[kind]
    id = f"{name}_{camera - 1}" if camera else name
    return {"@type": f"{TYPE_PREFIX}{kind}Annotation", "id": id, "description": description}


def _colours_of(instances: NDArray[Any]) -> NDArray[np.uint8]:
    """Opaque, and black for 0."""
    packed = (instances.astype(np.uint32) * np.uint32(_SCATTER) | np.uint32(0xFF000000)).astype("<u4")
    return packed[..., None].view(np.uint8)
