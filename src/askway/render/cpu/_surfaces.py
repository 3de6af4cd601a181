"""What a triangle looks like: its normal, texture coordinates and colour as functions of the pixel, and its look.

Here the eight lanes are mostly the eight attributes. Results are kept in slots, since many tiles share a triangle.
"""

import math

import numpy as np

from askway.render.cpu._buffers import SKY, SLOT_BITS, Buffers, Lens, Vector
from askway.render.cpu._lanes import WIDTH, Lanes, Triple, absolute, cross, dot, inlined, lane, mask_bits, ramp, where
from askway.render.cpu._lighting import lamp_count, light
from askway.render.cpu._memory import item, load, put, store
from askway.render.cpu._packing import BATCH, CLUSTER, F32, UNLIT, Shapes
from askway.render.cpu._texturing import texture_detail

NORMAL, U, V, COLOUR = 0, 3, 4, 5
"""The attributes."""
FIRST_TEXEL, DETAIL, LIGHTING = range(3)
"""The parts of a look."""
SLOT = 4 * WIDTH

# Eight points of a triangle, as shares of its two sides: the corners, the middles of the edges, and two inside.
_PROBES = np.array([[0, 1, 0, 0.5, 0, 0.5, 0.25, 0.4], [0, 0, 1, 0, 0.5, 0.5, 0.25, 0.4]], np.float32)
_BLEND_ERROR = 1.2 / 255
# In a triangle with longer sides than this, a lamp's bright spot could fall between the probes.
_PROBED_M = 2.0


@inlined
def forget_triangles(buffers: Buffers) -> None:
    for slot in range(1 << SLOT_BITS):
        put(buffers.slot_ids, slot, SKY - 1)


@inlined
def pixel_rays(lens: Lens) -> tuple[Vector, Vector, Vector]:
    """The change in a pixel's ray with each column and each row, and the ray on the camera's axis."""
    return _single(lens.axes[0], 1 / lens.focal_px), _single(lens.axes[1], 1 / lens.focal_px), _single(lens.axes[2], 1)


@inlined
def _single(vector: Vector, scale: float) -> Triple:
    return np.float32(vector[0] * scale), np.float32(vector[1] * scale), np.float32(vector[2] * scale)


@inlined
def slot_of(shapes: Shapes, lens: Lens, weather: F32, buffers: Buffers, seen: int) -> int:
    """Where a triangle's planes and look are, which are worked out unless they still are there."""
    slot = (seen * 0x9E3779B1 & 0xFFFFFFFF) >> 32 - SLOT_BITS
    if item(buffers.slot_ids, slot) != seen:
        put(buffers.slot_ids, slot, seen)
        if seen == SKY:
            for part in range(4):
                store(buffers.slot_planes, slot * SLOT + part * WIDTH, ramp() * 0)
                put(buffers.slot_looks, 4 * slot + part, 0)
        else:
            _set_up_triangle(shapes, lens, weather, buffers, seen, slot)
    return slot


@inlined
def _set_up_triangle(shapes: Shapes, lens: Lens, weather: F32, buffers: Buffers, seen: int, slot: int) -> None:
    draw = 2 * (seen // CLUSTER)
    instance, triangle = item(shapes.draws, draw), item(shapes.draws, draw + 1) + (seen & CLUSTER - 1)
    origin, first, second = _from_eye(shapes, lens, instance, triangle)
    normal = cross(first, second)
    facing, per_area = dot(normal, origin), np.float32(1) / (dot(normal, normal) + np.float32(1e-30))
    to_eye = np.float32(-1 if facing > 0 else 1)
    base, to_first, to_second = _attributes(shapes, instance, triangle, to_eye, _single(normal, math.sqrt(per_area)))
    material = 3 * item(shapes.triangles, 4 * triangle + 3)
    lighting = UNLIT if item(shapes.materials, material + 2) else item(shapes.instances, 5 * instance + 3)
    if lighting != UNLIT:
        lit, is_close = _lit_corners(
            shapes, lens, weather, lighting, (origin, first, second), (base, to_first, to_second)
        )
        if is_close:
            (base, to_first, to_second), lighting = lit, UNLIT
    uv_area = lane(to_first, U) * lane(to_second, V) - lane(to_second, U) * lane(to_first, V)
    # A pixel covers this much of the texture at a depth of one metre, and more with the cube of the depth.
    coverage = abs(uv_area / (facing * lens.focal_px**2)) + 1e-30
    put(buffers.slot_looks, 4 * slot + FIRST_TEXEL, item(shapes.materials, material))
    put(buffers.slot_looks, 4 * slot + DETAIL, texture_detail(coverage, item(shapes.materials, material + 1)))
    put(buffers.slot_looks, 4 * slot + LIGHTING, lighting)
    # The dot products of a point with these are its shares of the two sides, times the area squared.
    along_first, along_second = cross(second, normal), cross(normal, first)
    to_first, to_second, planes = to_first * per_area, to_second * per_area, buffers.slot_planes
    store(planes, slot * SLOT, base - to_first * dot(along_first, origin) - to_second * dot(along_second, origin))
    for axis, ray in enumerate(pixel_rays(lens)):
        change = to_first * dot(along_first, ray) + to_second * dot(along_second, ray)
        store(planes, slot * SLOT + (axis + 1) * WIDTH, change)


@inlined
def _from_eye(shapes: Shapes, lens: Lens, instance: int, triangle: int) -> Triple:
    """From the eye to the first corner, and from there to the other two."""
    at, t, shift = (triangle >> 3) * BATCH + (triangle & 7), shapes.transforms, 12 * instance + 3
    a, b, c = _corner(shapes, at), _corner(shapes, at + 3 * WIDTH), _corner(shapes, at + 6 * WIDTH)
    eye = lens.eye[0] - item(t, shift), lens.eye[1] - item(t, shift + 4), lens.eye[2] - item(t, shift + 8)
    origin = _minus(_turned(shapes, instance, a), _single(eye, 1))
    return origin, _turned(shapes, instance, _minus(b, a)), _turned(shapes, instance, _minus(c, a))


@inlined
def _corner(shapes: Shapes, at: int) -> Vector:
    return item(shapes.corners, at), item(shapes.corners, at + WIDTH), item(shapes.corners, at + 2 * WIDTH)


@inlined
def _turned(shapes: Shapes, instance: int, vector: Vector) -> Vector:
    t, at = shapes.transforms, 12 * instance
    return (
        dot((item(t, at), item(t, at + 1), item(t, at + 2)), vector),
        dot((item(t, at + 4), item(t, at + 5), item(t, at + 6)), vector),
        dot((item(t, at + 8), item(t, at + 9), item(t, at + 10)), vector),
    )


@inlined
def _minus(a: Vector, b: Vector) -> Vector:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


@inlined
def _attributes(shapes: Shapes, instance: int, triangle: int, to_eye: Lanes, flat: Vector) -> Triple:
    """The attributes at the first corner, and their change along each side. Normals face the eye."""
    rows, flip = shapes.triangles, to_eye * np.float32(item(shapes.instances, 5 * instance + 4))
    a = _world_attributes(shapes, instance, item(rows, 4 * triangle) * WIDTH, flip)
    b = _world_attributes(shapes, instance, item(rows, 4 * triangle + 1) * WIDTH, flip)
    c = _world_attributes(shapes, instance, item(rows, 4 * triangle + 2) * WIDTH, flip)
    is_flat = (mask_bits(a == 0) & 7) == 7
    return where(ramp() < 3 * is_flat, _at(NORMAL, flat) * to_eye, a), b - a, c - a


@inlined
def _world_attributes(shapes: Shapes, instance: int, at: int, flip: float) -> Lanes:
    normal = load(shapes.turns, 3 * instance * WIDTH) * item(shapes.attributes, at)
    for axis in range(1, 3):
        normal += load(shapes.turns, (3 * instance + axis) * WIDTH) * item(shapes.attributes, at + axis)
    return where(ramp() < 3, normal * flip, load(shapes.attributes, at))


@inlined
def _at(part: int, values: Vector) -> Lanes:
    """Three values, in the lanes from `part` on."""
    return where(ramp() == part, values[0], where(ramp() == part + 1, values[1], ramp() * 0 + values[2]))


@inlined
def _lit_corners(
    shapes: Shapes, lens: Lens, weather: F32, lighting: int, place: Triple, attributes: Triple
) -> tuple[Triple, bool]:
    """The attributes with the light in their colours, and whether blending those is as good as lighting each pixel."""
    origin, first, second = place
    point = (
        _probed(origin[0], first[0], second[0]) + lens.eye[0],
        _probed(origin[1], first[1], second[1]) + lens.eye[1],
        _probed(origin[2], first[2], second[2]) + lens.eye[2],
    )
    normal, colour = _probed_three(attributes, NORMAL), _probed_three(attributes, COLOUR)
    red, green, blue = light(shapes.lightings, lighting, weather, point, normal)
    r, g, b = _blended(red * colour[0]), _blended(green * colour[1]), _blended(blue * colour[2])
    is_probed = max(dot(first, first), dot(second, second)) < _PROBED_M**2 or not lamp_count(shapes.lightings, lighting)
    is_colour = ramp() >= COLOUR
    lit = (
        where(is_colour, _at(COLOUR, (r[0], g[0], b[0])), attributes[0]),
        where(is_colour, _at(COLOUR, (r[1], g[1], b[1])), attributes[1]),
        where(is_colour, _at(COLOUR, (r[2], g[2], b[2])), attributes[2]),
    )
    return lit, is_probed and r[3] & g[3] & b[3]


@inlined
def _probed(base: float, to_first: float, to_second: float) -> Lanes:
    return load(_PROBES, 0) * to_first + base + load(_PROBES, WIDTH) * to_second


@inlined
def _probed_three(attributes: Triple, part: int) -> Triple:
    base, first, second = attributes
    return (
        _probed(lane(base, part), lane(first, part), lane(second, part)),
        _probed(lane(base, part + 1), lane(first, part + 1), lane(second, part + 1)),
        _probed(lane(base, part + 2), lane(first, part + 2), lane(second, part + 2)),
    )


@inlined
def _blended(probes: Lanes) -> tuple[float, float, float, bool]:
    """The blend of the first three probes, and whether the others agree with it."""
    base, to_first, to_second = lane(probes, 0), lane(probes, 1) - lane(probes, 0), lane(probes, 2) - lane(probes, 0)
    return (
        base,
        to_first,
        to_second,
        not mask_bits(absolute(_probed(base, to_first, to_second) - probes) > _BLEND_ERROR),
    )
