// One instance of a draw call is one cluster of triangles, whose vertices the shader fetches itself. So a view takes
// a few calls, however many models it has. The struct `Pixel` and the function `pixel`, which keep just the outputs
// that were asked for, are added to this text by _pipelines.py.

const NEAR_M = 0.005;
const INFINITY_BITS = 0x7f800000u;

struct Lamp {
    position: vec3f,
    per_reach_squared: f32,
    colour: vec3f,
}

struct Instance {
    transform: mat4x3f,
    turn: mat3x3f,
    mirrored: f32,
    sunlit: f32,
    lamp_count: f32,
    lamps: array<Lamp, 4>,
}

// `right` and `up` are scaled so that the edges of the image lie at 1.
struct View {
    right: vec3f,
    up: vec3f,
    ahead: vec3f,
    eye: vec3f,
}

struct Weather {
    to_sun: vec3f,
    sun: vec3f,
    from_above: vec3f,
    from_below: vec3f,
    zenith: vec3f,
    horizon: vec3f,
    fog_per_m: f32,
}

struct Attributes {
    normal: vec3f,
    u: f32,
    colour: vec3f,
    v: f32,
}

@group(0) @binding(0) var<storage> positions: array<f32>;
@group(0) @binding(1) var<storage> attributes: array<Attributes>;
// Three vertices, then twice the texture's layer, plus one if the material is unlit.
@group(0) @binding(2) var<storage> triangles: array<vec4u>;
@group(0) @binding(3) var<storage> instances: array<Instance>;
@group(0) @binding(4) var<storage> views: array<View>;
@group(0) @binding(5) var<uniform> weather: Weather;
@group(0) @binding(6) var bilinear: sampler;
@group(1) @binding(0) var textures: texture_2d_array<f32>;

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) from_eye: vec4f,  // The last is the depth.
    @location(1) normal: vec3f,
    @location(2) colour: vec3f,
    @location(3) uv: vec2f,
    @location(4) @interpolate(flat) ids: vec3u,  // Instance, look and view.
}

fn position(vertex: u32) -> vec3f {
    return vec3f(positions[3u * vertex], positions[3u * vertex + 1u], positions[3u * vertex + 2u]);
}

// `cluster` is its instance, first triangle, last triangle and view.
@vertex
fn place(@builtin(vertex_index) number: u32, @location(0) cluster: vec4u) -> Surface {
    let row = cluster.y + number / 3u;
    let triangle = triangles[min(row, cluster.z)];
    // Mirroring reverses a triangle's winding, and so does this. Past the cluster's end, triangles have no area.
    let corner = select(number % 3u, 2u - number % 3u, instances[cluster.x].mirrored > 0.0);
    let vertex = triangle[select(corner, 0u, row > cluster.z)];

    let own = attributes[vertex];
    var normal = own.normal;
    if all(attributes[triangle.x].normal == vec3f()) {
        let origin = position(triangle.x);
        normal = normalize(cross(position(triangle.y) - origin, position(triangle.z) - origin));
    }
    let view = views[cluster.w];
    let transform = instances[cluster.x].transform;
    let from_eye = transform * vec4f(position(vertex), 0.0) + (transform[3] - view.eye);
    let depth = dot(from_eye, view.ahead);
    // Reversed depth with no far plane: the buffer holds NEAR_M / depth, which floats keep well at any distance.
    let clip = vec4f(dot(from_eye, view.right), dot(from_eye, view.up), NEAR_M, depth);
    let ids = vec3u(cluster.x, triangle.w, cluster.w);
    return Surface(clip, vec4f(from_eye, depth), instances[cluster.x].turn * normal, own.colour, vec2f(own.u, own.v), ids);
}

fn light(instance: u32, point: vec3f, normal: vec3f) -> vec3f {
    var sum = mix(weather.from_below, weather.from_above, normal.z * 0.5 + 0.5);
    sum += weather.sun * max(dot(normal, weather.to_sun), 0.0) * instances[instance].sunlit;
    for (var number = 0u; number < u32(instances[instance].lamp_count); number++) {
        let lamp = instances[instance].lamps[number];
        let offset = lamp.position - point;
        let squared = dot(offset, offset) + 1e-9;
        sum += lamp.colour * (0.5 + 0.5 * dot(offset, normal) * inverseSqrt(squared)) / (1.0 + squared * lamp.per_reach_squared);
    }
    return sum;
}

// The mipmap whose texels have about the area of a pixel.
fn mipmap(uv: vec2f) -> f32 {
    let texels = uv * f32(textureDimensions(textures).x);
    return 0.5 * log2(max(abs(determinant(mat2x2f(dpdx(texels), dpdy(texels)))), 1.0));
}

fn shade(surface: Surface, from_front: bool, level: f32) -> Pixel {
    let facing = select(-surface.normal, surface.normal, from_front);
    let normal = facing * inverseSqrt(dot(facing, facing) + 1e-30);
    var colour = surface.colour * textureSampleLevel(textures, bilinear, surface.uv, surface.ids.y / 2u, level).rgb;
    if surface.ids.y % 2u == 0u {
        colour *= light(surface.ids.x, views[surface.ids.z].eye + surface.from_eye.xyz, normal);
    }
    let clear = exp(-length(surface.from_eye.xyz) * weather.fog_per_m);
    colour = mix(weather.horizon, min(colour, vec3f(1.0)), clear);
    return pixel(vec4f(colour, 1.0), bitcast<u32>(surface.from_eye.w), i32(surface.ids.x), vec4f(normal, 0.0));
}

@fragment
fn solid(surface: Surface, @builtin(front_facing) from_front: bool) -> Pixel {
    return shade(surface, from_front, mipmap(surface.uv));
}

// This is apart from `solid` because a shader that can discard loses the early depth test.
@fragment
fn holed(surface: Surface, @builtin(front_facing) from_front: bool) -> Pixel {
    let level = mipmap(surface.uv);
    let side = vec2i(textureDimensions(textures));
    let texel = vec2i(floor(surface.uv * vec2f(side))) & (side - 1);
    if textureLoad(textures, texel, surface.ids.y / 2u, 0).a < 0.5 {
        discard;
    }
    return shade(surface, from_front, level);
}

struct Backdrop {
    @builtin(position) clip: vec4f,
    @location(0) ray: vec3f,
}

// One triangle that covers the image, infinitely far away.
@vertex
fn backdrop(@builtin(vertex_index) number: u32, @builtin(instance_index) view_number: u32) -> Backdrop {
    let at = vec2f(f32(number % 2u), f32(number / 2u)) * 4.0 - 1.0;
    let view = views[view_number];
    let ray = view.ahead + at.x * view.right / dot(view.right, view.right) + at.y * view.up / dot(view.up, view.up);
    return Backdrop(vec4f(at, 0.0, 1.0), ray);
}

@fragment
fn sky(behind: Backdrop) -> Pixel {
    let colour = mix(weather.horizon, weather.zenith, sqrt(max(normalize(behind.ray).z, 0.0)));
    return pixel(vec4f(colour, 1.0), INFINITY_BITS, -1, vec4f());
}
