# The architecture kit and prefabs, fitted to the land with queries.
about("Crossing", "A toll castle, and its bridge over a gorge.")

span = param("span", 170, 120, 260, "voxels", "The length of the bridge.")
depth = param("depth", 90, 50, 140, "voxels", "From the road down to the river.")
stone = choice("stone", "Limestone", ["Limestone", "Granite", "Sandstone", "Basalt"])
roofing = choice("roofing", "Terracotta", ["Slate", "Terracotta", "Copper"])
age = param("age", 45, 0, 100, "%", "Damp, streaks and moss on the stone.")
preset("Border fort", {"stone": "Granite", "roofing": "Slate", "age": 85, "depth": 140})
preset("Long reach", {"span": 260, "depth": 60, "stone": "Sandstone", "roofing": "Copper"})

camera("Crossing", (-150, -640 - span / 2, 170), (36, 0, 42), fov=36)

def tones(name, colours):
    return [material("%s %d" % (name, i + 1), c) for i, c in enumerate(colours)]

rock = mix(tones("Cliff", ["#7b7266", "#8a7f6f", "#998c78", "#a89a83"]), (40, 40, 5))
turf = bands(noise2d(26, 3), tones("Turf", ["#557f38", "#66903f", "#7c9f48"]), [-0.15, 0.2])
road = mix(tones("Road", ["#a89878", "#b7a886", "#988a6e"]), 3)
needles = tones("Needles", ["#24492f", "#2f5c37", "#427040"])
water = tones("River", ["#226f8a", "#3490a3", "#dcefee"])

# The land is an oval block, split by a gorge that runs along Y.
west, east = -span // 2, span // 2
castle = box((east - 6, -78, -20), (east + 176, 78, 40))
outline = cylinder((0, 0, -depth - 90), (0, 0, 90), 160).scale(((span / 2 + 190) / 160, 1, 1)).move((36, 0, 0))
ledges = noise((30, 30, 110), 3, seed=1) * 18 + noise((36, 36, 14), 2, seed=2) * 5
gorge = implicit(abs(X - sin(Y / 1.1) * 14) - span / 2 + 16 - Z * (span / 2 - 58) / depth - abs(Y) * 0.14)
surface = (noise2d(90, 2, seed=3) * 14 + 3) * smoothstep(18, 70, abs(Y)) * smoothstep(0, 40, castle.distance.at(X, Y, 0))
land = (outline.grow(Z / 5) - gorge).grow(ledges) & below(surface) & above(-depth - 16)
foam = noise2d((6, 16, 1), 2, seed=4) - land.distance.at(X, Y, -depth) / 22
fill(outline.grow(Z / 5 - 7) & gorge.grow(16) & below(-depth) & above(-depth - 16), bands(Z, [water[0], bands(foam, water, [-0.5, 0.2])], [-depth - 1]))
fill(land, bands(Z - surface + noise2d(5) * 2, [rock, turf], [-3]))
paint(where(abs(Y + noise2d(30, seed=5) * 5), high=10) & above(-2), road)

style = {"stone": stone, "roofing": roofing, "weathering": age}
bridge((west - 4, 0, 0), (east + 4, 0, 0), width=23, depth=depth + 6, **style)

gate, back = east + 26, east + 150
corners = [(gate, -58), (back, -58), (back, 58), (gate, 58)]
for i, (x, y) in enumerate(corners):
    nx, ny = corners[(i + 1) % 4]
    wall((x, y, 0), (nx, ny, 0), height=48, thickness=9, seed=i, **style)
carve(box((gate - 8, -11, 0), (gate + 8, 11, 24)))
arch((gate - 2, -11, 0), (gate - 2, 11, 0), height=34, thickness=16, pointed=True, **style)
for i, (x, y) in enumerate(corners):
    tower((x, y, 0), radius=17 if x == gate else 15, height=82 if x == gate else 66, roofed=x == gate, seed=i, **style)
tower((back - 44, 12, 0), radius=30, height=132, facing=180, roofed=True, **style)
tower((west - 34, 44, ground(west - 34, 44) or 0), radius=14, height=52, **style)

torch = prefab("torch")
for x in [west - 14, east + 12]:
    for y in [-17, 17]:
        place(torch, (x, y, ground(x, y, top=30) or 0))

def fir(tall):
    fill(cylinder((0, 0, -4), (0, 0, tall / 2), 1.6), material("Bark", "#4e392c"))
    for z in range(7, tall - 4, 6):
        radius = 3 + (tall - z) * 0.26
        skirt = cone((0, 0, z), (0, 0, z + 12), radius).grow(noise(2.5, seed=z) * 1.5)
        fill(skirt, bands(hypot(X, Y) + noise(3) * 2, needles, [radius * 0.5, radius * 0.8]))

inland = where(land.distance.at(X, Y, -16), high=-4)
clear = castle.grow(14) | where(abs(Y), high=30) | cylinder((west - 34, 44, -30), (west - 34, 44, 40), 26)
scatter([model(lambda: fir(tall)) for tall in [30, 40, 50, 62]], 25, surface, (outline & inland) - clear, 0.3 + smoothstep(-60, 40, Y) * 0.6)
