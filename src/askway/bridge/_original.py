"""FreeAskWorld's messages of poses and commands, in Unity's axes."""

from typing import Annotated

from pydantic import Field

from askway.bridge._wire import Content, Message, checked, packet
from askway.core import Move, Stop
from askway.formats import from_unity, to_unity, unity_heading, unity_rotation
from askway.geometry import Pose

# Far beyond any scene, and small enough to square.
_Number = Annotated[float, Field(ge=-1e9, le=1e9)]
_Vector = tuple[_Number, _Number, _Number]
_Quaternion = tuple[_Number, _Number, _Number, _Number]


class _Transform(Content):
    position: _Vector
    rotation: _Quaternion


class _Command(Content):
    LocalPositionOffset: _Vector
    LocalRotationOffset: _Quaternion
    IsStopped: bool = False
    IsStop: bool = False


class _Step(Content):
    IsStep: bool = True


def write_pose(pose: Pose) -> Message:
    content = {"position": to_unity(pose.position).tolist(), "rotation": unity_rotation(pose.heading)}
    return packet("TransformData", content)


def read_pose(content: object) -> Pose:
    transform = checked(_Transform, content, "TransformData")
    x, y, z = from_unity(transform.position).tolist()
    return Pose(x, y, z, unity_heading(transform.rotation))


def write_command(action: Move | Stop) -> list[Message]:
    """The command, and the `Step` that has it carried out. FreeAskWorld's sources spell the stop in two ways."""
    move, stops = (action, False) if isinstance(action, Move) else (Move(), True)
    content = {
        "LocalPositionOffset": to_unity([move.right_m, move.forward_m, 0.0]).tolist(),
        "LocalRotationOffset": unity_rotation(move.turn_rad),
        "IsStopped": stops,
        "IsStop": stops,
    }
    return [packet("NavigationCommand", content), packet("Step", {"IsStep": True})]


def read_command(content: object) -> Move | Stop:
    command = checked(_Command, content, "NavigationCommand")
    if command.IsStopped or command.IsStop:
        return Stop()
    right_m, forward_m, _ = from_unity(command.LocalPositionOffset).tolist()
    return Move(forward_m, right_m, unity_heading(command.LocalRotationOffset))


def is_step(content: object) -> bool:
    return checked(_Step, content or {}, "Step").IsStep
