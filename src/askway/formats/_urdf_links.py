"""A URDF file's tree of links, posed with every joint at zero."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from askway.formats._urdf_geometry import Geometry, moved, origin_of
from askway.formats._xml import Element, read_xml
from askway.geometry import Floats

MAX_LINKS = 2000
_JOINTS = ("fixed", "revolute", "continuous", "prismatic", "planar", "floating")
_XACRO = re.compile(r"\$[{(]")
_MARKER_M = 0.05


@dataclass(slots=True, eq=False)
class Link:
    """A link, with the joint that it hangs from.

    Attributes:
        frame: Its pose in the base link's frame, in which `axis` and `balls` are too.
        balls: Rows of x, y, z and a radius, whose hull is the hull of its geometry.
        max_velocity: The joint's limit, in metres or radians a second.
    """

    name: str
    frame: Floats
    balls: Floats
    joint: str = "fixed"
    joint_name: str = ""
    axis: Floats = field(default_factory=lambda: np.zeros(3))
    max_velocity: float | None = None
    parent: "Link | None" = None
    children: list["Link"] = field(default_factory=list)

    def lineage(self) -> list["Link"]:
        """Itself, its parent and so on up to the root."""
        links = [self]
        while parent := links[-1].parent:
            links.append(parent)
        return links

    def family(self) -> list["Link"]:
        """Itself and all that hangs from it, parents before children."""
        links = [self]
        for link in links:
            links += link.children
        return links


def read_links(file: Path) -> tuple[list[Link], Link]:
    """All links, parents before children, and the base among them."""
    robot = _robot_in(file)
    links = _grow(robot, _by_name(robot.all("link")))
    base = _base_of(links)
    to_base = np.linalg.inv(base.frame)
    for link in links:
        link.frame = to_base @ link.frame
        link.balls, link.axis = moved(link.balls, link.frame), link.frame[:3, :3] @ link.axis
    return links, base


def _robot_in(file: Path) -> Element:
    elements = read_xml(file)
    if (robot := elements[0]).tag != "robot":
        raise robot.fault(f"it begins with <{robot.tag[:40]}>, but URDF begins with <robot>. Export the robot as URDF")
    for element in elements:
        # Plugins' own settings may hold such marks in a finished file, and meshes' paths are dealt with later.
        values = [value for name, value in element.attributes.items() if name not in ("filename", "value")]
        if element.tag.startswith("xacro:") or any(map(_XACRO.search, values)):
            raise element.fault(f"this is xacro, not yet URDF. Expand it first: xacro {file.name} > robot.urdf")
    if not 0 < (count := len(robot.all("link"))) <= MAX_LINKS:
        raise robot.fault(f"the robot has {count:,} links. Give it 1 to {MAX_LINKS:,}")
    return robot


def _by_name(elements: list[Element]) -> dict[str, Element]:
    named: dict[str, Element] = {}
    for element in elements:
        if (first := named.setdefault(name := element.text("name"), element)) is not element:
            raise element.fault(f"the name {name!r} is taken by the <{first.tag}> on line {first.line}. Rename one")
    return named


def _grow(robot: Element, named: dict[str, Element]) -> list[Link]:
    joint_above: dict[str, Element] = {}
    below = defaultdict(list)
    for joint in robot.all("joint"):
        parent, child = (joint.first(end).text("link") for end in ("parent", "child"))
        for name in (parent, child):
            if name not in named:
                raise joint.fault(f"the joint names the link {name!r}, which does not exist. Add it, or mend the name")
        if joint_above.setdefault(child, joint) is not joint:
            raise joint.fault(f"the link {child!r} has a second parent, but URDF allows no loops. Remove one joint")
        below[parent].append(child)
    roots = [name for name in named if name not in joint_above]
    if len(roots) > 1:
        raise named[roots[1]].fault(f"the links {roots[0]!r} and {roots[1]!r} are not connected. Add a joint")
    geometry = Geometry()
    links = [Link(name, np.eye(4), geometry.of(named[name])) for name in roots]
    for link in links:
        link.children = [_hung(link, name, joint_above[name], geometry.of(named[name])) for name in below[link.name]]
        links += link.children
    if len(links) < len(named):
        name = min(named.keys() - {link.name for link in links})
        raise joint_above[name].fault(f"the joints above {name!r} form a loop, which URDF forbids. Remove one")
    return links


def _hung(parent: Link, name: str, joint: Element, balls: Floats) -> Link:
    if (kind := joint.text("type").lower()) not in _JOINTS:
        raise joint.fault(f"there is no joint of type {kind!r}. Use one of: {', '.join(_JOINTS)}")
    axis = np.zeros(3)
    if kind not in ("fixed", "floating"):
        axis = np.array(joint.first("axis").numbers("xyz", 3, "1 0 0"))
        if not np.linalg.norm(axis):
            raise joint.first("axis").fault('the axis has no direction. Give one, such as xyz="0 1 0"')
        axis /= np.linalg.norm(axis)
    # Exporters write 0 where no limit was entered.
    (velocity,) = joint.first("limit").numbers("velocity", 1, "0")
    frame = parent.frame @ origin_of(joint)
    return Link(name, frame, balls, kind, joint.text("name"), axis, velocity if velocity > 0 else None, parent)


def _base_of(links: list[Link]) -> Link:
    """A base may hang from the world by a chain of joints, whose links have no body or only a small marker."""
    chain = [links[0]]
    while len(chain[-1].children) == 1 and np.abs(chain[-1].balls).max(initial=0) <= _MARKER_M:
        chain += chain[-1].children
    if any(link.joint in ("prismatic", "planar") for link in chain):
        links = next(link for link in reversed(chain) if link.joint != "fixed").family()
    return next((link for name in ("base_footprint", "base_link") for link in links if link.name == name), links[0])
