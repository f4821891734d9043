# Recursion, random numbers and blended shapes.
about("Blossom", "A cherry tree over a garden pond. Each seed grows another.")

size = param("size", 100, 70, 125, "%", "Scales the tree.")
forks = param("forks", 4, 2, 5, help="How many times a branch divides.")
season = choice("season", "Spring", ["Spring", "Summer", "Autumn"])
preset("Sapling", {"size": 70, "forks": 3, "season": "Summer"})
preset("Old maple", {"size": 125, "season": "Autumn"})

camera("Blossom", (120, -310, 125), (0, 0, size * 0.44), fov=38)

def tones(name, colours):
    return [material("%s %d" % (name, i + 1), c) for i, c in enumerate(colours)]

leaves = tones("Leaf", {
    "Spring": ["#d9709a", "#ec93b4", "#f6b5cb", "#fddce6"],
    "Summer": ["#3c6e35", "#4f8a3c", "#6da447", "#93bd58"],
    "Autumn": ["#a32c22", "#cc4724", "#e6762b", "#f2a83b"],
}[season])
bark = mix(tones("Bark", ["#43302b", "#533b33", "#62483c"]), (2, 2, 9))
grass = tones("Grass", ["#4f8038", "#61933f", "#78a64a"])
soil = mix(tones("Soil", ["#4d382c", "#5c4333", "#6b503c"]), (16, 16, 3))
stone = mix(tones("Granite", ["#8b8d8c", "#9d9e99", "#b0afa7"]), 4)
water = tones("Pond", ["#27697c", "#35869a", "#5aa9ae"])
lacquer = material("Lacquer", "#c0362a", roughness=0.3)

# The garden is a disc with a knoll for the tree and a hollow for the pond.
RADIUS = 104
pond = union([sphere((34, -30, 0), (44, 30, 30)), tube([(20, -36, 0), (-22, -50, 0), (-52, -44, 0)], [14, 11, 18])], blend=14)
shore = pond.distance.at(X, Y, 0) + noise2d(18) * 4
lawn = 13 * smoothstep(75, 5, hypot(X + 14, Y - 24)) + noise2d(30, 2, seed=1) * 2 + smoothstep(-12, 5, shore) * 10 - 7
disc = lathe((0, 0, 0), [(RADIUS - 8, -18), (RADIUS, -6), (RADIUS, 60)])
fill(disc & below(0), bands(shore, water, [-11, -5]))
fill(disc & below(lawn), bands(lawn - Z + noise(5) * 1.5, [bands(noise2d(14, 3, seed=2), grass, [-0.15, 0.2]), soil], [3]))

def step(p, heading, pitch, length):
    return (p[0] + cos(heading) * cos(pitch) * length, p[1] + sin(heading) * cos(pitch) * length, p[2] + sin(pitch) * length)

limbs, tufts = [], []

def branch(start, heading, pitch, length, radius, left):
    knee = step(start, heading + random(-25, 25), pitch + random(-14, 14), length / 2)
    end = step(knee, heading + random(-25, 25), pitch + random(-14, 14), length / 2)
    limbs.append(tube([start, knee, end], [radius, radius * 0.82, max(radius * 0.68, 0.9)]))
    if left <= 1:
        r = random(9, 15) * size / 100
        tufts.append(sphere((end[0], end[1], end[2] + 2), (r, r, r * 0.65)))
    if left == forks:
        for i in range(4):
            branch(end, i * 90 + random(-20, 20), random(8, 44), length * 0.8, radius * 0.56, left - 1)
        branch(end, heading, 82, length * 0.95, radius * 0.6, left - 1)
    elif left > 0:
        for side in [-1, 1]:
            branch(end, heading + side * random(25, 55) * (2 if pitch > 55 else 1), pitch * 0.6 + random(-12, 18), length * 0.7, radius * 0.64, left - 1)

foot = (-14, 24, ground(-14, 24) - 2)
branch(foot, -30, 74, 38 * size / 100, 8.5 * size / 100, forks)
for heading in range(0, 360, 60):
    x, y, _ = step(foot, heading + random(-20, 20), 0, random(18, 28))
    limbs.append(tube([(foot[0], foot[1], foot[2] + 7), step(foot, heading, 8, 11), (x, y, lawn.at(x, y) - 1)], [5, 3.2, 1.2]))

# Each tuft is dark beneath and pale on top: compare the distance just above a voxel with that at it.
crown = union(tufts)
light = crown.distance.at(X, Y, Z + 2) - crown.distance + noise(3, seed=3) * 1.6
fill(crown.grow(noise(3.2, 2, seed=4) * 3.4), bands(light, leaves, [-1.2, 0.2, 1.6]))
fill(union(limbs, blend=1.5), bark)
paint(below(lawn + 1) & where(speckle(seed=1), high=0.16 * smoothstep(95, 20, hypot(X - foot[0], Y - foot[1]))), mix(leaves[1:]), only=grass + water)

def lantern():
    fill(lathe((0, 0, 0), [(6, -3), (6, 1), (2.5, 3), (2.2, 10), (6, 13)]), stone)
    fill(box((-4, -4, 13), (4, 4, 20)) - box((-2, -5, 14), (2, 5, 19)) - box((-5, -2, 14), (5, 2, 19)), stone)
    fill(box((-3, -3, 14), (3, 3, 19)), material("Flame", "#ffc271", emission=8))
    fill(lathe((0, 0, 20), [(9, 0), (9, 1), (4, 3), (1.5, 6), (2.2, 8), (0.8, 10)]), stone)

place(model(lantern), (62, 12, ground(62, 12, top=30)))

# The footbridge is drawn flat, and bent by moving it along a field.
hump = 9 - Y * Y / 70
span = box((-7, -24, 0), (7, 24, 2))
rails = union([box((x, -24, 8), (x + 1, 24, 9)) | box((x, -24, -1), (x + 1, 24, 2)) for x in [-8, 7]])
posts = union([box((x, y, 0), (x + 2, y + 2, 11)) for x in [-9, 7] for y in [-23, -12, -1, 10, 21]])
fill(span.move((0, 0, hump)).move((-16, -48, 2)), mix(tones("Plank", ["#8a6440", "#9c754b"]), (40, 2, 40)))
fill((rails | posts).move((0, 0, hump)).move((-16, -48, 2)), lacquer)
for i, (x, y) in enumerate([(-14, -79), (-7, -88), (4, -93), (-12, -16), (-2, -9), (10, 0), (24, 8), (38, 12), (50, 8)]):
    fill(sphere((x, y, lawn.at(x, y)), (5.5, 4.5, 1.8)).grow(noise(4, seed=i)), stone)

def pebble(r):
    fill(sphere((0, 0, 0), (r * 1.3, r, r * 0.8)).grow(noise(4, seed=r) * 1.5), stone)

def shrub(r):
    fill(sphere((0, 0, 1), (r, r, r * 0.8)).grow(noise(2, seed=r) * 1.5), mix(grass[:2] + [material("Azalea", "#f4f0e6")], 1, [6, 4, 1]))

garden = cylinder((0, 0, -20), (0, 0, 40), RADIUS - 3) - box((-28, -80, -20), (-4, -18, 40))
scatter([model(lambda: pebble(r)) for r in [2, 3, 4]], 7, lawn, garden & where(shore, -2, 2), 0.7)
scatter([model(lambda: shrub(r)) for r in [5, 7, 9]], 24, lawn, garden & where(hypot(X, Y), 72, 94) & where(shore, low=10), 0.75)
scatter(model(lambda: fill(cylinder((0, 0, 0), (0, 0, 1), 2.8), grass[2])), 11, 0, garden & where(shore, high=-6), 0.4)
scatter([model(lambda: fill(box((0, 0, 0), (1, 1, h)), grass[h - 1])) for h in [1, 2, 3]], 4, lawn, garden & where(shore, low=2), noise2d(16, seed=5))
