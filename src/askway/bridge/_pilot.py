"""Making observations out of one camera and a pose, and commands out of an agent's actions."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from askway.bridge._robot import Robot
from askway.bridge._wire import MAX_DISTANCE_M, PeerError
from askway.core import Action, Ask, Move, Observation, RuleError, Sight, Step, Stop, Turn
from askway.geometry import Pose, wrap_angle
from askway.models import Rgb

# No message tells of a collision. A move that ends this share of its length from its aim is taken for one.
_MISSED_SHARE = 0.25


@dataclass(frozen=True, slots=True, eq=False)
class Inputs:
    """What a client sends for one step."""

    rgb: Rgb
    depth_m: NDArray[np.float32]
    pose: Pose
    instruction: str


class Pilot:
    """One episode of a client that sends FreeAskWorld's inputs. The agent never learns the client's coordinates."""

    def __init__(self, act: Callable[[Observation], Action], robot: Robot) -> None:
        self._act, self._robot, self._body = act, robot, robot.body
        self._steps_left = robot.max_steps
        self._start: Pose | None = None
        self._ring: list[Inputs] = []
        self._last: tuple[Pose, Move] | None = None
        self._dialog: tuple[Turn, ...] = ()
        self._can_ask = self._has_guide = self._has_asked = False
        self.question: str | None = None

    def allow_asking(self, can_ask: bool) -> None:
        self._can_ask = can_ask
        self._has_guide |= can_ask

    def hear(self, answer: str) -> None:
        if self.question is None:
            raise PeerError("Answer came, but nothing was asked")
        self._dialog += (Turn(self.question, answer),)
        self.question = None

    def decide(self, inputs: Inputs) -> Move | Ask | Stop:
        self._start = self._start or inputs.pose
        here, views = inputs.pose.relative_to(self._start), self._robot.views
        if math.hypot(here.x, here.y, here.z) > MAX_DISTANCE_M:
            raise PeerError(f"the pose must be within {MAX_DISTANCE_M:,.0f} m of the episode's first")
        if self._steps_left <= 0:
            return Stop()
        # After an answer it has not moved, so the ring is still good.
        if len(self._ring) < views:
            self._ring.append(replace(inputs, pose=here))
        facing_rad = self._ring[0].pose.heading
        if len(self._ring) < views:
            self._steps_left -= 1
            turn_rad = wrap_angle(facing_rad + len(self._ring) * math.tau / views - here.heading)
            return Move(turn_rad=turn_rad) if self._steps_left else Stop()
        action = self._act(self.observation(self._ring, replace(here, heading=facing_rad)))
        if isinstance(action, Ask):
            self.question, self._has_asked = action.text, True
        if isinstance(action, Ask | Stop):
            return action
        move = _turned(self._as_move(action), wrap_angle(facing_rad - here.heading) if views > 1 else 0.0)
        self._ring, self._last, self._has_asked = [], (here, move), False
        self._steps_left -= 1
        return move

    def observation(self, ring: list[Inputs], odometry: Pose) -> Observation:
        bearings_rad = (wrap_angle(each.pose.heading - ring[0].pose.heading) for each in ring)
        frames = tuple(
            self._robot.frame(each.rgb, each.depth_m, at) for each, at in zip(ring, bearings_rad, strict=True)
        )
        may_ask = self._can_ask and not self._has_asked
        return Observation(
            instruction=ring[-1].instruction,
            sight=Sight(frames=frames),
            odometry=odometry,
            body=self._body,
            collided=self._has_missed(ring[0].pose),
            dialog=self._dialog,
            has_guide=self._has_guide,
            allowed=frozenset({Step, Move, Stop, *([Ask] if may_ask else [])}),
            decisions_left=(self._steps_left - 1) // self._robot.views + 1,
        )

    def _has_missed(self, reached: Pose) -> bool:
        if self._last is None:
            return False
        moved, move = reached.relative_to(self._last[0]), self._last[1]
        length_m = math.hypot(move.right_m, move.forward_m)
        return length_m > 0 and math.hypot(moved.x - move.right_m, moved.y - move.forward_m) > _MISSED_SHARE * length_m

    def _as_move(self, action: Action) -> Move:
        body = self._body
        if action is Step.FORWARD:
            return Move(forward_m=body.forward_m)
        if action in (Step.LEFT, Step.RIGHT):
            return Move(turn_rad=body.turn_rad if action is Step.RIGHT else -body.turn_rad)
        if not isinstance(action, Move):
            raise RuleError(f"FreeAskWorld's protocol has no command for {action!r}")
        if not all(map(math.isfinite, (action.forward_m, action.right_m, action.turn_rad))):
            raise RuleError(f"a Move needs finite numbers, not {action!r}")
        return body.pace.limit(action) if body.pace else action


def _turned(move: Move, by_rad: float) -> Move:
    """A move that was chosen facing `by_rad` to the right of the way that the body now faces."""
    sin, cos = math.sin(by_rad), math.cos(by_rad)
    forward_m, right_m = move.forward_m * cos - move.right_m * sin, move.forward_m * sin + move.right_m * cos
    return Move(forward_m, right_m, move.turn_rad + by_rad)
