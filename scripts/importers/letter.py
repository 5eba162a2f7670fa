"""Run by scripts/check-importers. Draws the F, and checks what other programs made of its exports."""

import json
import pathlib
import re
import struct
import sys
import zlib

# No mirror or turn of an F is an F. Its grid is neither square nor a whole number of patches.
WIDTH, HEIGHT = 29, 41
SPACING_X, SPACING_Z = 2, 3
BLACK = -10  # metres; each grey level adds one
GROUND, STEM, TOP_ARM, MIDDLE_ARM = -5, 40, 30, 20

# How each importer's corners become ours: X east, Y up, Z south, counter-clockwise fronts.
IMPORTERS = {
    "assimp": lambda corners: corners,
    "blender": lambda corners: [(x, z, -y) for x, y, z in corners],  # Z up, Y north
    "godot": lambda corners: corners[::-1],  # clockwise fronts
}


class Mismatch(Exception):
    pass


def height(x, z):
    if 4 <= x < 9 and 4 <= z < 37:
        return STEM
    if 9 <= x < 25 and 4 <= z < 10:
        return TOP_ARM
    if 9 <= x < 19 and 15 <= z < 21:
        return MIDDLE_ARM
    return GROUND


def draw(name):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = b"".join(bytes([0] + [height(x, z) - BLACK for x in range(WIDTH)]) for z in range(HEIGHT))
    header = struct.pack(">IIBBBBB", WIDTH, HEIGHT, 8, 0, 0, 0, 0)
    pathlib.Path(name).write_bytes(
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")
    )


def triangles(path, importer):
    lines = (line.split() for line in pathlib.Path(f"{path}.{importer}").read_text().splitlines())
    corners = [tuple(map(float, words[1:])) for words in lines if words[:1] == ["vertex"]]
    return [IMPORTERS[importer](corners[i : i + 3]) for i in range(0, len(corners), 3)]


def check_ground(faces, centred):
    """The faces must cover the terrain once, facing up, with every corner at its known height."""
    extent_x, extent_z = (WIDTH - 1) * SPACING_X, (HEIGHT - 1) * SPACING_Z
    west, north = (-extent_x / 2, -extent_z / 2) if centred else (0, 0)
    area, seen = 0, set()
    for a, b, c in faces:
        up = ((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])) / 2
        if abs(up) < 0.01:
            continue  # a skirt
        if up < 0:
            raise Mismatch(f"the triangle at {a} faces down")
        area += up
        for x, y, z in a, b, c:
            column, row = round((x - west) / SPACING_X), round((z - north) / SPACING_Z)
            want = (west + column * SPACING_X, height(column, row), north + row * SPACING_Z)
            inside = 0 <= column < WIDTH and 0 <= row < HEIGHT
            if not inside or max(abs(p - q) for p, q in zip((x, y, z), want)) > 0.001:
                raise Mismatch(f"the vertex at {(x, y, z)} is not on the F")
            seen.add(want[1])
    if abs(area - extent_x * extent_z) > 0.1:
        raise Mismatch(f"the triangles cover {area} square metres of {extent_x * extent_z}")
    if seen != {GROUND, STEM, TOP_ARM, MIDDLE_ARM}:
        raise Mismatch(f"only the heights {sorted(seen)} came back")


def check_meshes(folder, manifest, importer):
    patches = manifest["patches"]
    layers = [[p["lods"][n] for p in patches] for n in range(len(patches[0]["lods"]))]
    if "collision" in patches[0]:
        layers.append([p["collision"] for p in patches])
    for layer in layers:
        faces = [t for name in {entry["file"] for entry in layer} for t in triangles(folder / name, importer)]
        check_ground(faces, folder.name.endswith("centred"))


def check_tiles(folder, manifest, importer):
    low, high = manifest["tiles"]["range"]
    samples = set()
    for patch in manifest["patches"]:
        name = folder / patch["heights"][0]["file"]
        step = (high - low) / manifest["tiles"]["scale"]
        zero, unit = (low, step) if name.suffix == ".png" else (0, 1)
        for line in pathlib.Path(f"{name}.{importer}").read_text().splitlines():
            column, row, value = map(float, line.split())
            x, z = patch["x"] * manifest["patch"] + int(column), patch["z"] * manifest["patch"] + int(row)
            if abs(zero + value * unit - height(x, z)) > step * 0.501:
                raise Mismatch(f"{name}: sample ({x}, {z}) is at {zero + value * unit} m, not {height(x, z)}")
            samples.add((x, z))
    if len(samples) != WIDTH * HEIGHT:
        raise Mismatch(f"{len(samples)} samples came back, of {WIDTH * HEIGHT}")


def respell(source, target):
    """Turns a Godot 4 scene into Godot 3's, which numbers its resources and has other names for types."""
    text = pathlib.Path(source).read_text()
    for number, name in enumerate(re.findall(r' id="(\w+)"', text), 1):
        text = text.replace(f' id="{name}"', f" id={number}").replace(f'ExtResource("{name}")', f"ExtResource({number})")
    for new, old in ("format=3", "format=2"), ("Node3D", "Spatial"), ("Transform3D", "Transform"):
        text = text.replace(new, old)
    pathlib.Path(target).write_text(text)


def main(action, *names):
    if action == "respell":
        return respell(*names)
    if action == "draw":
        return draw(*names)
    status = 0
    for folder in map(pathlib.Path, names):
        tile_reader = {"png-tiles": "gdal", "exr-tiles": "blender"}.get(folder.name)
        check, readers = (check_tiles, [tile_reader]) if tile_reader else (check_meshes, IMPORTERS)
        for reader in readers:
            try:
                check(folder, json.loads((folder / "manifest.json").read_text()), reader)
                print(f"{reader}: {folder}: ok")
            except (Mismatch, OSError) as error:
                print(f"{reader}: {folder}: FAILED: {error}")
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
