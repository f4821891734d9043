# An endless world: fields, bands and scattered models.
about("Mesas", "Endless red desert: banded buttes, a green river and cacti.")

height = param("height", 190, 60, 400, "voxels", "From the desert floor to the tops of the mesas.")
cover = param("cover", 40, 10, 80, "%", "How much of the land is mesa.")
plants = param("plants", 60, 0, 100, "%", "How thickly things grow.")
preset("Monuments", {"height": 320, "cover": 20, "plants": 35})
preset("Canyons", {"height": 150, "cover": 80})

def tones(name, colours):
    return [material("%s %d" % (name, i + 1), c) for i, c in enumerate(colours)]

beds = tones("Sandstone", ["#9c4a30", "#b55a36", "#c56f41", "#d68d56", "#e6b98a", "#a85236"])
sand = tones("Sand", ["#c98a55", "#d59b62", "#dfab72"])
green = tones("Scrub", ["#5d7f3e", "#74904a", "#8f9c5a"])
water = tones("River", ["#2c8a8c", "#3fa39b", "#74c2a8"])
cactus = mix(tones("Cactus", ["#3f7444", "#4f874c"]), (1, 1, 40))

# The river winds along Y. Mesas stand back from it, and rise in a talus slope and two cliffs.
def river_at(y):
    return sin(y / 2.6) * 55 + sin(y / 9) * 90

bank = abs(X - river_at(Y) + noise2d(60, 2, seed=1) * 14)
land = min(noise2d(420, 2, seed=2) + (cover - 50) / 100, bank / 640 - 0.36) + noise2d(46, 3, seed=3) * 0.09
rise = smoothstep(-0.2, 0.1, land) * 0.32 + smoothstep(0.08, 0.11, land) * 0.4 + smoothstep(0.15, 0.175, land) * 0.28
floor_height = smoothstep(14, 46, bank) * 12 - 5 + noise2d(70, 2, seed=4) * 4
surface = floor_height + rise * height

# Deep rock is one material, which costs nothing. Only the skin is banded.
level = Z + noise2d(260, seed=5) * 12
strata = bands(speckle((1000, 1000, 6)).at(0, 0, level), beds, [0.15, 0.4, 0.62, 0.8, 0.9])
flats = bands(noise2d(34, 3, seed=6) + speckle() * 0.15, sand, [-0.1, 0.25])
verge = bands(bank + noise2d(9, 2, seed=7) * 22, [sand[2], green[0], green[1], green[2], flats], [27, 36, 44, 50])
skin = bands(rise + noise2d(7, 2, seed=8) * 0.09, [verge, strata], [0.1])
fill(below(0) & where(bank, high=40), bands(surface, water, [-3.5, -1.5]))
fill(below(surface), bands(Z, [beds[0], skin], [-12]))

def saguaro(tall):
    fill(tube([(0, 0, -3), (0, 0, tall)], 2.6), cactus)
    for side in [-1, 1][:random_int(1, 2)]:
        z, out = tall * random(0.3, 0.55), side * random(7, 9)
        fill(tube([(0, 0, z), (out * 0.8, 0, z + 1), (out, 0, z + 4), (out, 0, z + tall * random(0.25, 0.4))], 1.9), cactus)

def bush(size):
    fill(sphere((0, 0, 1), (size, size, size * 0.8)).grow(noise(2.5, seed=size) * 2), mix(green, 2))

def boulder(size):
    block = box((-size, -size, -size), (size, size * 0.7, size * 0.8), rounding=2)
    fill(block.turn(random(10, 40), "x").turn(random(0, 90)), mix(beds[:3], (9, 9, 2)))

def cottonwood(tall):
    fill(tube([(0, 0, -3), (2, 1, tall * 0.5), (0, 0, tall)], [2.4, 1.7, 1]), material("Bark", "#5d4636"))
    crown = union([sphere((random(-10, 10), random(-10, 10), tall + random(-8, 5)), (9, 9, 6)) for _ in range(7)])
    fill(crown.grow(noise(3, seed=tall) * 2.5), bands(Z + noise(4) * 6, green, [tall - 2, tall + 6]))

share = plants / 100
desert = where(rise, high=0.1) & where(bank, low=56)
scatter([model(lambda: saguaro(tall)) for tall in [20, 27, 34, 42]], 64, surface, desert, share)
scatter([model(lambda: bush(size)) for size in [2, 3, 4]], 20, surface, desert | where(rise, low=0.995), share * (0.5 + noise2d(110, seed=9)))
scatter([model(lambda: boulder(size)) for size in [2, 3, 4, 7]], 26, surface, where(rise, 0.02, 0.24), 0.45)
scatter([model(lambda: cottonwood(tall)) for tall in [22, 28, 35]], 44, surface, where(bank, 34, 52), share)

camera("River", (river_at(-260) + 50, -260, 96), (river_at(240), 240, 60), fov=55)
camera("From above", (-500, -700, height + 380), (60, 300, 0), fov=50)
