# A bounded scene: shapes, coats, a brush and queries.
about("Lighthouse", "A lighthouse and its keeper's cottage, on a rock in a disc of sea.")

height = param("height", 104, 70, 150, "voxels", "From the rock to the gallery.")
stripes = param("stripes", 5, 1, 9, help="Bands of paint up the tower.")
livery = choice("livery", "Red", ["Red", "Navy", "Black"], "The colour of the stripes and roofs.")
lit = toggle("lit", True, "Whether the lamp and the windows glow.")
preset("Harbour light", {"height": 70, "stripes": 3, "livery": "Navy"})
preset("Sentinel", {"height": 150, "stripes": 7, "livery": "Black"})

camera("Lighthouse", (190, -330, 130), (0, 0, 22 + height * 0.36), fov=36 + height / 20)

def tones(name, colours):
    return [material("%s %d" % (name, i + 1), c) for i, c in enumerate(colours)]

rock = mix(tones("Rock", ["#6f6a68", "#7d7671", "#8b837a", "#998f82"]), (14, 14, 3))
weed = mix(tones("Wet rock", ["#3c423c", "#474a44"]), 4)
turf = mix(tones("Turf", ["#5f8a3c", "#6d9742", "#7fa54b"]), 7)
white = mix(tones("Limewash", ["#ebe6da", "#e2dccd"]), (6, 6, 2))
stripe = mix(tones("Stripe", {"Red": ["#b8372e", "#aa3029"], "Navy": ["#27466e", "#223d62"], "Black": ["#2c2d32", "#35363c"]}[livery]), (6, 6, 2))
stone = mix(tones("Paving", ["#a9a294", "#b9b1a1", "#999387"]), (4, 4, 2))
wood = mix(tones("Plank", ["#7a5738", "#8d6742", "#694a30"]), (30, 3, 3))
sea = tones("Sea", ["#eef6f4", "#8fd6cc", "#49b3b5", "#2b93a8", "#217d9b", "#1d6d90"])
iron = material("Iron", "#2b2e33", roughness=0.5)
lamp = material("Lamp", "#ffd58a", emission=9 if lit else 0)

# The rock is a few blended masses. Flat noise gives it buttresses, and stretched noise gives it beds.
TOP = 34
mass = union([
    cone((14, 8, -14), (14, 8, 50), 66, 32),
    cone((-42, -2, -14), (-42, -2, 50), 56, 30),
    cone((6, -48, -14), (6, -44, 12), 36, 18),
    cone((84, -34, -14), (82, -32, 22), 17, 5),
    cone((-72, -66, -14), (-70, -64, 9), 13, 5),
], blend=8)
crag = mass.grow(noise2d(15, 2) * 9 + noise((22, 22, 5), 2, seed=1) * 4) & below(TOP)
disc = cylinder((0, 0, -12), (0, 0, 200), 122)
fill(crag & disc, bands(Z + noise(9) * 3, [weed, rock], [4]))
paint(above(TOP - 2 + noise2d(6) * 2), turf)

# The sea pales towards the shore, and ends in foam.
shore = crag.distance.at(X, Y, 0) + noise2d(7, 2, seed=2) * 4
fill((below(noise2d((9, 22, 1), 2, seed=3) * 1.6) & disc) - crag, bands(shore, sea, [2.5, 6, 12, 22, 38]))
paint(above(0) & where(noise2d(5, seed=4), low=0.35), sea[1], only=sea[3:])

for i in range(14):
    angle = random(0, 360)
    hit = first_solid((115 * cos(angle), 115 * sin(angle), 3), (0, 0, 3))
    if hit:
        brush("add", [(hit[0] * 1.12, hit[1] * 1.12, 0)], random_int(4, 8), material("Boulder", "#74706c"), form="rock", seed=i)

def lighthouse(x, y, z):
    gallery = z + height
    fill(lathe((x, y, z), [(22, -4), (22, 4), (19, 7)]), stone)
    shaft = lathe((x, y, z), [(18, 7), (14.5, height * 0.45), (12, height - 7), (17, height)])
    limits = [z + 7 + (height - 7) * i / stripes for i in range(1, stripes)]
    fill(shaft, bands(Z, [white if i % 2 else stripe for i in range(stripes)], limits))
    for i in range(1, height // 26):
        slot = box((-2, -30, 0), (2, 0, 7)).turn(20 + 50 * (i % 2)).move((x, y, z + 8 + i * 24))
        paint(slot.grow(1), stone)
        paint(slot, lamp)
        carve(slot & shaft.shell(1.5))
    door = box((-4, -30, -6), (4, 0, 17), rounding=3).move((x, y, z + 4)) & above(z + 4)
    paint(door, wood)
    carve(door & where(Y, high=y - 16))

    def at_top(shape):
        return shape.move((x, y, gallery))

    fill(at_top(cylinder((0, 0, 0), (0, 0, 2), 19) | torus((0, 0, 8.5), 18, 0.8)), iron)
    fill(at_top(union([cylinder((18, 0, 2), (18, 0, 8), 0.75).turn(a) for a in range(0, 360, 20)])), iron)
    fill(at_top(cylinder((0, 0, 2), (0, 0, 7), 11)), white)
    fill(at_top(sphere((0, 0, 13), (6, 6, 8))), lamp)
    fill(at_top(union([cylinder((10, 0, 7), (10, 0, 20), 0.9).turn(a) for a in range(0, 360, 45)])), iron)
    fill(at_top(lathe((0, 0, 20), [(13, 0), (12, 2), (8, 7), (2, 11)])), stripe)
    fill(at_top(sphere((0, 0, 32), 2.3) | cylinder((0, 0, 31), (0, 0, 40), 0.8)), iron)

def cottage():
    under_roof = below(30 - abs(Y) * 0.9)
    fill(box((-20, -13, -3), (20, 13, 40)) & under_roof, bands(Z, [stone, white], [3]))
    fill(box((-22, -16, 0), (22, 16, 40)) & (under_roof.move((0, 0, 3)) - under_roof), stripe)
    fill(box((-16, -3, 24), (-10, 3, 40)) - box((-14, -1, 36), (-12, 1, 40)), stone)
    for x in [-12, 12]:
        paint(box((x - 4, -13, 5), (x + 4, -12, 14)), wood)
        paint(box((x - 3, -13, 6), (x + 3, -11, 13)), lamp)
        fill(box((x - 1, -14, 6), (x, -12, 13)) | box((x - 4, -14, 9), (x + 4, -12, 10)), iron)
    paint(box((-3, -13, 0), (3, -11, 14)), wood)

lighthouse(20, 10, TOP)
place(model(cottage), (-36, 2, TOP))

# Steps are cut down to a jetty, whatever shape the seed gave the rock.
for i in range(TOP - 4):
    y, z = -22 - i * 1.6, TOP - i
    carve(box((-6, y - 2, z), (6, y, z + 40)))
    fill(box((-7, y - 2, 0), (7, y, z)), stone)
paint(tube([(-36, -13, TOP), (-24, -21, TOP), (0, -20, TOP), (20, -14, TOP)], 4) & below(TOP), stone)
carve(box((-6, -108, 4), (6, -69, 30)))
fill(box((-7, -108, 3), (7, -69, 4)), wood)
for y in range(-107, -76, 10):
    for x in [-7, 7]:
        fill(cylinder((x, y, -6), (x, y, 8), 1.3), wood)

hull = sphere((0, 0, 5), (6.5, 16, 7)).shell(1.6) & below(4 + Y * Y / 90)
fill(hull.turn(-14).move((19, -96, 0)), bands(Z, [stripe, white], [3]))
fill(union([box((-5, y, 2), (5, y + 2, 3)) for y in [-6, 3]]).turn(-14).move((19, -96, 0)), wood)

thrift = [material("Thrift", "#e79ab4"), material("Gorse", "#f0cf4f"), material("Tussock", "#55803a")]
for _ in range(400):
    x, y = random_int(-80, 70), random_int(-45, 55)
    if ground(x, y) == TOP and material_at((x, y, TOP - 1)).name.startswith("Turf"):
        fill(box((x, y, TOP), (x + 1, y + 1, TOP + random_int(1, 2))), pick(thrift + thrift[2:] * 2))
