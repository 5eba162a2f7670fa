"""Run in Blender by scripts/check-importers: VIEWPORT.png FOLDER...

Renders each export of the dressed F from above, with the materials that Blender's importer made. The
colours must lie as dressing.json has them and as the viewport draws them, and no border may show.
"""

import json
import pathlib
import sys

import bpy
import numpy

if "bool" not in vars(numpy):
    numpy.bool = bool  # Blender 3.4's glTF importer uses this name, which NumPy 1.24 dropped

PIXELS_PER_METRE = 8
RED, GREEN, BLUE = range(3)
# Metres east and south. They rule out any mirror or turn.
PLACES = {(12, 60): GREEN, (44, 20): GREEN, (30, 54): GREEN, (36, 96): BLUE, (46, 54): RED, (40, 36): RED, (20, 116): RED}


def load(name):
    """Returns a picture's colours from 0 to 255, north row first."""
    image = bpy.data.images.load(str(pathlib.Path(name).resolve()))
    width, height = image.size
    return numpy.array(image.pixels[:]).reshape(height, width, -1)[::-1, :, :3] * 255


def render(folder, manifest, pixels_per_metre):
    """Returns the ground's colour without light."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    for name in {str(folder / patch["lods"][0]["file"]) for patch in manifest["patches"]}:
        (bpy.ops.import_scene.gltf if name.endswith(".glb") else bpy.ops.wm.obj_import)(filepath=name)
    width, depth = (manifest["width"] - 1) * manifest["spacing"][0], (manifest["height"] - 1) * manifest["spacing"][1]
    scene = bpy.context.scene
    bpy.ops.object.camera_add(location=(width / 2, -depth / 2, 500))
    scene.camera = bpy.context.object
    scene.camera.data.type, scene.camera.data.ortho_scale = "ORTHO", max(width, depth)
    scene.render.resolution_x, scene.render.resolution_y = round(width * pixels_per_metre), round(depth * pixels_per_metre)
    scene.render.engine, scene.render.dither_intensity = "CYCLES", 0
    scene.cycles.samples, scene.cycles.filter_width, scene.cycles.use_denoising = 1, 0.01, False
    scene.view_settings.view_transform = "Standard"
    scene.view_layers[0].use_pass_diffuse_color = scene.use_nodes = True
    nodes = scene.node_tree.nodes
    scene.node_tree.links.new(nodes["Render Layers"].outputs["DiffCol"], nodes["Composite"].inputs["Image"])
    scene.render.filepath = f"{folder.resolve()}.png"
    bpy.ops.render.render(write_still=True)
    return load(scene.render.filepath)


def worst_seam(picture, manifest):
    """Returns how much more the colour steps across any border of patches than it does beside it."""
    worst = 0
    for rows, spacing in (picture.swapaxes(0, 1), manifest["spacing"][0]), (picture, manifest["spacing"][1]):
        steps = numpy.abs(numpy.diff(rows, axis=0)).mean(axis=(1, 2))
        side = round(manifest["patch"] * spacing * PIXELS_PER_METRE)
        for border in range(side - 1, len(steps) - 12, side):
            beside = numpy.r_[steps[border - 12 : border - 3], steps[border + 4 : border + 13]]
            worst = max(worst, steps[border - 3 : border + 4].max() - beside.max())
    return worst


def agreement(picture, viewport):
    """Returns the share of the ground on which both have the same material. The viewport's has a margin."""
    ordered = numpy.sort(viewport, axis=2)
    rows, columns = numpy.nonzero((viewport.argmax(axis=2) == RED) & (ordered[..., 2] > 2 * ordered[..., 1] + 10))
    down = numpy.linspace(rows.min(), rows.max(), picture.shape[0]).round().astype(int)
    across = numpy.linspace(columns.min(), columns.max(), picture.shape[1]).round().astype(int)
    return (viewport[down][:, across].argmax(axis=2) == picture.argmax(axis=2)).mean()


def main(viewport, *folders):
    viewport, status = load(viewport), 0
    for folder in map(pathlib.Path, folders):
        manifest = json.loads((folder / "manifest.json").read_text())
        picture = render(folder, manifest, PIXELS_PER_METRE)
        wrong = [at for at, want in PLACES.items() if picture[at[1] * PIXELS_PER_METRE, at[0] * PIXELS_PER_METRE].argmax() != want]
        seam, same = worst_seam(picture, manifest), agreement(picture, viewport)
        sound = not wrong and seam < 0.5 and same > 0.97
        print(
            f"blender: {folder}: {'ok' if sound else 'FAILED'}: {len(wrong)} places of the wrong colour,",
            f"borders step {seam:.2f} levels more than the ground beside them, {same:.1%} is as in the viewport",
        )
        status |= not sound
    return status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[sys.argv.index("--") + 1 :]))
