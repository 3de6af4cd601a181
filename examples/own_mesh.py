"""Draw your own mesh, and let scout follow directions in it.

python own_mesh.py flat.glb

Without a file it makes a small flat out of boxes. Things take their names from the mesh's nodes.
"""

import sys

import trimesh

import askway

# The size and the middle of each, in glTF's frame, where y is up.
BOXES = {
    "floor": ((12, 0.1, 6), (0, -0.05, 0)),
    "wall": ((0.1, 2.5, 4), (0, 1.25, -1)),
    "sofa": ((2, 0.8, 0.9), (-4, 0.4, -2.3)),
    "table": ((1.2, 0.75, 0.8), (-2, 0.375, 0)),
    "bed": ((1.6, 0.5, 2), (4.5, 0.25, -1.5)),
    "wardrobe": ((1.2, 2, 0.6), (2, 1, -2.6)),
}


def make_flat(file: str) -> str:
    scene = trimesh.Scene()
    for name, (size, middle) in BOXES.items():
        scene.add_geometry(trimesh.creation.box(size).apply_translation(middle), node_name=name, geom_name=name)
    scene.export(file)
    return file


mesh = sys.argv[1] if sys.argv[1:] else make_flat("flat.glb")
askway.render_view(mesh, to="flat.png")
result = askway.run("vlnce", settings={"scene": mesh}, limit=3, out="runs/flat")
print(f"Success: {result.metrics['sr']:.0%}. See flat.png and {result.report}")
