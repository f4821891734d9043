about("Optics", "One of each kind of material, for the manual's picture.")
camera("Shelf", (60, -330, 150), (0, 8, 22), fov=21)

def clear(name, colour, **more):
    return material(name, colour, transparency=1, **more)

red = material("Red", "#c83228")
fill(box((-104, -24, 0), (-66, -20, 40)), clear("Frosted", "#ffffff", roughness=0.35, ior=1.5))
fill(cone((-92, -8, 0), (-92, -8, 34), 10), red)
fill(box((-52, -40, 0), (-24, -12, 28)), clear("Clear", "#ffffff", roughness=0, ior=1.5))
fill(box((-8, -40, 0), (20, -12, 20)) | box((-8, -18, 20), (20, -12, 36)), clear("Tinted", "#c0f0d8", roughness=0, ior=1.5, inside="absorbing", density=0.1))
fill(sphere((50, -26, 11), 11), material("Ember", "#ff6420", emission=3))
fill(box((92, -30, 0), (95, 26, 42)), material("Mirror", "#f0f0f4", metal=1, roughness=0))

puffs = [((0, 0, 0), 18), ((18, 3, -4), 13), ((-17, -2, -6), 11), ((5, -2, 13), 12), ((8, -10, -7), 11)]
fill(union([sphere(at, r) for at, r in puffs], blend=4).move((-84, 52, 46)), material("Cloud", "#fcfcff", inside="cloud", density=0.3))
wax = material("Wax", "#ffd2a0", roughness=0.3, ior=1.4, inside="subsurface", density=0.4)
fill(cylinder((-36, 50, 0), (-36, 50, 50), 13) - sphere((-36, 50, 52), (10, 10, 16)), wax)
fill(sphere((-36, 50, 44), (3, 3, 7)), material("Flame", "#ffa030", emission=24))
fill(sphere((8, 52, 20), 20), material("Gold", "#ffd278", metal=1, roughness=0.5))
fill(box((44, 34, 0), (74, 64, 30)), clear("Ice", "#f0f8ff", roughness=0.05, ior=1.31, inside="cloud", density=0.08))
fill(box((54, 44, 8), (64, 54, 22)), red)
