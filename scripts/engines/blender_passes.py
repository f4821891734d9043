"""Opens a render's passes in Blender's compositor, and lights Karst with skies that Blender writes. `make try-blender` runs it.

usage: blender -b --python-exit-code 1 --python scripts/engines/blender_passes.py -- KARST-CLI FOLDER
"""
import subprocess
import sys
from pathlib import Path

import bpy
import numpy

karst, folder = sys.argv[-2], Path(sys.argv[-1]).resolve()
project, width, height = folder / "level.karst", 240, 136
scene, results = bpy.context.scene, []


def expect(holds, what):
    print("ok  " if holds else "FAIL", what)
    results.append(holds)


def render(name, *flags):
    subprocess.run([karst, "render", project, folder / name, "--size", f"{width}x{height}", *flags], check=True)
    return str(folder / name)


def pixels(path):
    return numpy.array(bpy.data.images.load(str(path)).pixels[:]).reshape(height, width, 4)[..., :3]


def composited(socket):
    scene.node_tree.links.new(socket, scene.node_tree.nodes["Composite"].inputs[0])
    scene.render.filepath = str(folder / "composite.exr")
    bpy.ops.render.render(write_still=True)
    return pixels(scene.render.filepath)


def check_passes():
    scene.use_nodes, scene.render.resolution_x, scene.render.resolution_y = True, width, height
    scene.render.image_settings.file_format, scene.render.image_settings.color_depth = "OPEN_EXR", "32"
    nodes = scene.node_tree.nodes
    nodes.remove(nodes["Render Layers"])
    node = nodes.new("CompositorNodeImage")
    node.image = bpy.data.images.load(render("passes.exr", "--passes", "all", "--eye=300,4,16", "--target=330,0,6"))
    layers = {s.name: s for s in node.outputs if s.enabled}
    wanted = "albedo normal depth emission direct indirect occlusion CryptoObject00 CryptoMaterial00".split()
    expect(node.image.type == "MULTILAYER" and set(wanted) <= set(layers), f"its layers are {', '.join(layers)}")
    picture = composited(layers.get("Combined") or layers["Image"])
    error = abs(sum(composited(layers[name]) for name in ("emission", "direct", "indirect")) - picture).max() / picture.max()
    expect(picture.mean() > 0 and error < 1e-5, f"the light passes add up to the picture, within {error:.1e} of its brightest")
    matte = nodes.new("CompositorNodeCryptomatteV2")
    matte.source, matte.image = "IMAGE", node.image
    matte.layer_name = "CryptoObject"
    matte.matte_id = "Right torch"
    mask = composited(matte.outputs["Matte"])[..., 0]
    whole, partly = (mask == 1).sum(), ((mask > 0) & (mask < 1)).sum()
    expect(whole > 0 and partly > 0 and mask.mean() < 0.2, f"Cryptomatte finds a torch by name, in {whole} whole pixels and {partly} at its edge")


def check_skies():
    """Karst must see in a sky what Blender reads back from it, whatever it was compressed with."""
    y, x = numpy.mgrid[0:256, 0:512]
    sky = bpy.data.images.new("sky", 512, 256, alpha=True, float_buffer=True)
    sky.pixels = numpy.dstack([0.5 + 0.3 * numpy.sin(x / 9), 0.2 + y / 300, 0.6 + 0.2 * numpy.cos((x + y) / 7), 1 + 0 * x]).ravel().tolist()
    subprocess.run([karst, "new", project, "--template", "empty", "--force"], check=True)

    def seen(path):
        return pixels(render("sky.exr", "--samples", "1", "--look", "daylight", "--eye", "0,0,10", "--target", "0,100,60",
                             "--set", "sky.kind=panorama", "--set", f"sky.panorama={path}"))

    settings = scene.render.image_settings
    for depth, only in ("16", ["B44", "B44A"]), ("32", []):
        for codec in "NONE RLE ZIP ZIPS PIZ PXR24 DWAA DWAB".split() + only:
            settings.color_depth, settings.exr_codec = depth, codec
            packed, plain = folder / f"sky-{codec}-{depth}.exr", folder / "sky-plain.exr"
            sky.save_render(str(packed))
            settings.exr_codec = "NONE"
            bpy.data.images.load(str(packed)).save_render(str(plain))
            error = abs(seen(packed) - seen(plain)).max()
            expect(error < 0.01, f"a sky of {depth} bits in {codec} is within {error:.4f}")


check_passes()
project = folder / "empty.karst"
check_skies()
sys.exit(not all(results))
