"""Renders small scenes of boxes with Karst and with Blender's Cycles, and compares their mean radiance. `make try-cycles` runs it.

usage: blender -b --python-exit-code 1 --python scripts/engines/cycles.py -- KARST-CLI FOLDER

It leaves both programs' pictures in the folder.
"""
import itertools
import math
import os
import struct
import subprocess
import sys

import bpy
import numpy
from mathutils import Vector

KARST, FOLDER = sys.argv[sys.argv.index("--") + 1:]
SIDE, TOLERANCE, BOUNCES = 48, 0.03, 12
SUN_BEARING, SUN_ELEVATION, SUN_SIZE = 60, 40, 20  # degrees; Cycles finds only a wide sun through glass


def linear(colour):
    return [((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour] + [1]


# A material is a colour, its keys in a .vox, and its shaders in Cycles.
def matt(colour):
    return colour, {}, [("ShaderNodeBsdfDiffuse", {"Color": linear(colour)})]


GLOW = (255,) * 3, {"_type": "_emit", "_emit": "1", "_flux": "1"}, matt((255,) * 3)[2] + [("ShaderNodeEmission", {"Strength": 4})]
GOLD = (255, 205, 110), {"_type": "_metal", "_metal": "1", "_rough": "0.6"}, [
    ("ShaderNodeBsdfPrincipled", {"Base Color": linear((255, 205, 110)), "Metallic": 1, "Roughness": 0.6})]
CLOUD = (240,) * 3, {"_type": "_media", "_media": "1", "_d": "0.05", "_g": "0.3"}, [
    ("ShaderNodeVolumePrincipled", {"Color": linear((240,) * 3), "Density": 0.2, "Anisotropy": 0.3})]


def glass(roughness):
    return (255,) * 3, {"_type": "_glass", "_trans": "1", "_ri": "1.5", "_rough": str(roughness)}, [
        ("ShaderNodeBsdfGlass", {"Color": [1] * 4, "Roughness": roughness, "IOR": 1.5})]


# A scene is its boxes, and an eye, a target and a field of view.
FLOOR = (0, 0, 0), (80, 80, 1), matt((200,) * 3)
PANEL = (10, 20, 40), (50, 60, 41), GLOW
CORNER = (75, 5, 35), (40, 40, 9), 24
SCENES = {
    "frosted glass": ([((10, 30, 0), (70, 32, 60), glass(0.4)), ((44, 60, 10), (80, 61, 50), GLOW)], (38, 0, 30), (38, 30, 30), 20),
    "rough metal": ([FLOOR, PANEL, ((32, 32, 1), (48, 48, 17), GOLD)], *CORNER),
    "a cloud": ([FLOOR, PANEL, ((32, 32, 3), (48, 48, 19), CLOUD)], *CORNER),
    "a caustic": ([FLOOR, ((40, 40, 4), (56, 56, 20), glass(0))], (30, 37.9, 60), (30, 38, 1), 14),
    "open sun": ([FLOOR], (30, 37.9, 60), (30, 38, 1), 14),
}
SUNLIT = "a caustic", "open sun"


def chunk(tag, content, children=b""):
    return tag + struct.pack("<ii", len(content), len(children)) + content + children


def write_vox(path, boxes):
    voxels = [bytes((*at, index + 1)) for index, (low, high, _) in enumerate(boxes) for at in itertools.product(*map(range, low, high))]
    parts = chunk(b"SIZE", struct.pack("<3i", 80, 80, 80)) + chunk(b"XYZI", struct.pack("<i", len(voxels)) + b"".join(voxels))
    parts += chunk(b"RGBA", b"".join(bytes((*material[0], 255)) for _, _, material in boxes).ljust(1024, b"\xff"))
    for index, (_, _, (_, keys, _)) in enumerate(boxes):
        texts = b"".join(struct.pack("<i", len(text)) + text.encode() for pair in keys.items() for text in pair)
        parts += chunk(b"MATL", struct.pack("<ii", index + 1, len(keys)) + texts)
    with open(path, "wb") as file:
        file.write(b"VOX " + struct.pack("<i", 150) + chunk(b"MAIN", b"", parts))


def mean_of(path):
    return numpy.array(bpy.data.images.load(os.path.abspath(path)).pixels).reshape(-1, 4)[:, :3].mean(axis=0)


def by_karst(name, count, boxes, eye, target, fov):
    vox, out = os.path.join(FOLDER, name + ".vox"), os.path.join(FOLDER, f"{name} {count.strip('-')}.exr")
    write_vox(vox, boxes)
    eye, target = (tuple(c - 40 for c in point) for point in (eye, target))  # a model is centred on the origin
    sun = ["sun.strength=1", "sun.manual=true", f"sun.azimuth={SUN_BEARING}", f"sun.elevation={SUN_ELEVATION}", f"sun.size={SUN_SIZE}"]
    subprocess.run([KARST, "render", vox, out, "--look", "neutral", "--size", f"{SIDE}x{SIDE}", count, "256", "--bounces", str(BOUNCES), "--fov", str(fov),
                    "--eye=%g,%g,%g" % eye, "--target=%g,%g,%g" % target] + [f"--set={s}" for s in sun if name in SUNLIT], check=True)
    return mean_of(out)


def add_box(low, high, shaders):
    bpy.ops.mesh.primitive_cube_add(size=1, location=(Vector(low) + Vector(high)) / 2, scale=Vector(high) - Vector(low))
    material = bpy.data.materials.new("")
    material.use_nodes = True
    nodes, links = material.node_tree.nodes, material.node_tree.links
    nodes.remove(nodes["Principled BSDF"])
    total = nodes.new("ShaderNodeAddShader")
    for (kind, values), socket in zip(shaders, total.inputs):
        node = nodes.new(kind)
        if hasattr(node, "distribution"):
            # Blender 3.4's multiscatter glass passes less light than its plain GGX, where it should pass more.
            node.distribution = "MULTI_GGX" if "Metallic" in values else "GGX" if values["Roughness"] else "SHARP"
        for key, value in values.items():
            node.inputs[key].default_value = value
        links.new(node.outputs[0], socket)
    links.new(total.outputs[0], nodes["Material Output"].inputs["Volume" if "Volume" in shaders[0][0] else "Surface"])
    bpy.context.object.data.materials.append(material)


def by_cycles(name, boxes, eye, target, fov):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    for low, high, (_, _, shaders) in boxes:
        add_box(low, high, shaders)
    if name in SUNLIT:
        bearing, elevation = math.radians(SUN_BEARING), math.radians(SUN_ELEVATION)
        towards = Vector((math.sin(bearing) * math.cos(elevation), math.cos(bearing) * math.cos(elevation), math.sin(elevation)))
        bpy.ops.object.light_add(type="SUN", rotation=towards.to_track_quat("Z", "Y").to_euler())
        bpy.context.object.data.angle = math.radians(SUN_SIZE)
    bpy.ops.object.camera_add(location=eye, rotation=(Vector(target) - Vector(eye)).to_track_quat("-Z", "Y").to_euler())
    scene.camera = bpy.context.object
    scene.camera.data.angle = math.radians(fov)
    scene.render.engine, scene.render.resolution_x, scene.render.resolution_y = "CYCLES", SIDE, SIDE
    settings = scene.cycles
    settings.samples, settings.use_adaptive_sampling, settings.use_denoising, settings.pixel_filter_type = 512, False, False, "BOX"
    settings.sample_clamp_indirect = settings.blur_glossy = 0
    settings.max_bounces = settings.diffuse_bounces = settings.glossy_bounces = settings.transmission_bounces = settings.volume_bounces = 256
    scene.render.image_settings.file_format, scene.render.filepath = "OPEN_EXR", os.path.abspath(os.path.join(FOLDER, name + " cycles.exr"))
    bpy.ops.render.render(write_still=True)
    return mean_of(scene.render.filepath)


means = {name: numpy.array([by_cycles(name, *scene), by_karst(name, "--samples", *scene), by_karst(name, "--frames", *scene)]) for name, scene in SCENES.items()}
means["a caustic"] /= means.pop("open sun")  # the two suns differ in strength and colour
failed = False
for name, (cycles, plain, live) in means.items():
    ratios = plain.sum() / cycles.sum(), live.sum() / cycles.sum()
    print("%s: Karst has %.3f of Cycles's light converged, and %.3f denoised" % (name, *ratios))
    failed = failed or max(abs(ratio - 1) for ratio in ratios) > TOLERANCE
sys.exit(int(failed))
