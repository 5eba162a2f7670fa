"""Run in Blender by scripts/check-importers. Writes each file's triangles or pixels to FILE.blender."""

import os
import sys

import bpy
import numpy

if "bool" not in vars(numpy):
    numpy.bool = bool  # Blender 3.4's glTF importer uses this name, which NumPy 1.24 dropped


def write_pixels(name, out):
    image = bpy.data.images.load(os.path.abspath(name))
    image.colorspace_settings.is_data = True
    width, height = image.size
    for i, red in enumerate(image.pixels[:][:: image.channels]):
        print(i % width, height - 1 - i // width, red, file=out)  # Blender's first row is the bottom one


def write_triangles(name, out):
    for old in list(bpy.data.objects):
        bpy.data.objects.remove(old)
    if name.endswith(".glb"):
        bpy.ops.import_scene.gltf(filepath=name)
    else:
        bpy.ops.wm.obj_import(filepath=name)
    bpy.context.view_layer.update()
    for item in bpy.context.scene.objects:
        for face in item.data.polygons if item.type == "MESH" else ():
            for vertex in face.vertices:
                print("vertex", *(item.matrix_world @ item.data.vertices[vertex].co), file=out)


for name in sys.argv[sys.argv.index("--") + 1 :]:
    with open(name + ".blender", "w") as out:
        (write_pixels if name.endswith(".exr") else write_triangles)(name, out)
