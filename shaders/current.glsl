// How the surface pass draws running water: ripples and foam that its current carries, falls, and wet banks.
// It is all shading. To any other ray the water is as clear and as level as a lake.

// Metres a second that a material's current of 1 stands for. render/current.go has the same.
const float FASTEST_CURRENT = 2.0;
const float FALL_SPEED = 4.5;
const vec3 FOAM = vec3(0.86, 0.9, 0.92);

// currentOf returns the velocity, the foam, and 1 if it falls.
vec4 currentOf(uint id) { return unpackSnorm4x8(materials[id].current); }

// currentAt blends the currents of the four nearest voxels of a surface, so that no borders show between them.
vec3 currentAt(ivec3 cell, vec2 frac, uint own) {
  Home home = homeAt(cell);
  ivec2 onward = ivec2(greaterThan(frac, vec2(0.5))) * 2 - 1;
  vec2 far = abs(frac - 0.5);
  vec4 sum = vec4(currentOf(own).xyz, 1) * (1.0 - far.x) * (1.0 - far.y);
  for (int n = 1; n < 4; n++) {
    ivec2 corner = ivec2(n & 1, n >> 1);
    uint id = voxelNear(home, cell + ivec3(corner * onward, 0));
    vec4 other = currentOf(id);
    vec2 near = mix(1.0 - far, far, vec2(corner));
    sum += isWater(id) ? vec4(other.xy, max(other.z, other.w), 1) * near.x * near.y : vec4(0);
  }
  return sum.xyz / sum.w;
}

// patches is value noise from -1 to 1 and its slope, for voxels that repeat with the ripples. size is a power of two.
vec3 patches(vec2 voxels, vec2 size) {
  vec2 at = voxels / size, f = fract(at), ease = f * f * (3.0 - 2.0 * f);
  uvec2 last = uvec2(float(WAVE_PERIOD) / size) - 1u, low = uvec2(ivec2(floor(at))) & last, high = low + 1u & last;
  uvec4 hash = (uvec4(low.x, high.x, low.x, high.x) * 0x9e3779b1u ^ uvec4(low.y, low.y, high.y, high.y) * 0x85ebca77u) + 0x27d4eb2fu;
  hash = (hash ^ hash >> 15) * 0x2c1b3c6du;
  vec4 v = vec4((hash ^ hash >> 13) * 0x297a2d39u >> 16) / 32768.0 - 1.0;
  vec2 rows = mix(v.xz, v.yw, ease.x);
  return vec3(mix(rows.x, rows.y, ease.y), vec2(mix(v.y - v.x, v.w - v.z, ease.y), rows.y - rows.x) * 6.0 * f * (1.0 - f));
}

// grainOf returns the power of two voxels that is nearest to some metres.
float grainOf(float metres) { return exp2(clamp(round(log2(metres / frame.voxelMetres)), -4.0, 6.0)); }

// Seconds for which a pattern is carried before it gives way to another. Longer, and a bend would tear it.
const float CARRIED_FOR = 1.0;

// carriedBy returns the streaks of a surface, from about -1 to 1, and the slope of its ripples. The pattern is carried along in
// two halves that fade in and out by turns (Vlachos, 2010), and is smeared along the current.
vec3 carriedBy(vec2 at, vec2 velocity, float footprint) {
  float size = grainOf(0.2), turns = frame.finish.flowSeconds / CARRIED_FOR + 0.5 * patches(at, vec2(8.0 * size)).x;
  vec2 smear = velocity * size * 0.6 / max(length(velocity), 0.6);
  float sharp = 1.0 - smoothstep(0.25, 1.0, footprint / size), squares = 0.0;
  vec3 sum = vec3(0);
  for (int part = 0; part < 2; part++) {
    float age = fract(turns + 0.5 * float(part)), weight = 1.0 - abs(2.0 * age - 1.0);
    vec2 from = at - velocity * (age - 0.5) * CARRIED_FOR / frame.voxelMetres + 37.3 * size * float(part);
    vec3 ripple = patches(from, vec2(size));
    float streak = 0.6 * patches(from, vec2(4.0 * size)).x;
    for (int n = -2; n <= 2; n++) streak += (0.5 - 0.08 * float(abs(n))) * patches(from + smear * float(n), vec2(0.5 * size)).x;
    vec3 fleck = patches(from, vec2(0.25 * size));
    sum += weight * vec3(streak + 0.35 * sharp * fleck.x, ripple.yz + 0.25 * sharp * fleck.yz), squares += weight * weight;
  }
  return sum * inversesqrt(squares) * (1.0 - smoothstep(0.5, 2.5, footprint / size));
}

// fallingAt returns the ropes of a fall and the clots that go down them, from about -1 to 1.
float fallingAt(vec3 at, uint face, float footprint) {
  float size = grainOf(0.1), across = face < 2u ? at.y + 171.0 : at.x, down = at.z + mod(frame.finish.flowSeconds * FALL_SPEED / frame.voxelMetres, float(WAVE_PERIOD));
  float ropes = (patches(vec2(across, down), vec2(2, 64) * size).x + 0.7 * patches(vec2(across, down), vec2(2, 8) * size).x) * (1.0 - smoothstep(1.0, 4.0, footprint / size));
  float strands = patches(vec2(across, down), vec2(0.5, 8) * size).x + 0.5 * patches(vec2(across, down), vec2(0.25, 1) * size).x;
  return 0.6 * ropes + 0.6 * strands * (1.0 - smoothstep(0.3, 1.5, footprint / size));
}

// A Running is a face of water that has a current.
struct Running {
  float foam;  // the share of it that is white
  float milk;  // and of the rest, that which bubbles make the water's own colour
  bool sheer;  // light goes straight through it, as the faces of its voxels are not its true surface
};

// runningAt tilts the facet of a face of water.
Running runningAt(Leg leg, Surface s, inout vec3 facet) {
  bool leaving = s.material == 0u;
  uint id = leaving ? leg.medium : s.material;
  vec4 own = currentOf(id);
  if (leaving) return Running(0.0, 0.0, own.w > 0.0 || s.face != 5u);
  vec3 at = vec3(leg.ray.cell + frame.origin & WAVE_PERIOD - 1) + leg.ray.frac;
  float footprint = voxelsPerPixel(leg.span);
  if (own.w > 0.0) return Running(mix(0.03, 0.95, smoothstep(-0.75, 0.85, fallingAt(at, s.face, footprint))), 0.1, true);
  if (own == vec4(0)) return Running(0.0, 0.0, false);
  vec3 current = s.face == 4u ? currentAt(s.cell, leg.ray.frac.xy, id) : own.xyz;
  vec2 velocity = current.xy * FASTEST_CURRENT;
  // On the face of a step, the pattern goes on down from the top.
  vec3 pattern = carriedBy(at.xy + vec2(normalOf(s.face)) * (1.0 - leg.ray.frac.z), velocity, footprint);
  float speed = length(velocity), churn = min(current.z + (s.face < 4u ? 0.08 : 0.0), 1.0);
  if (s.face < 4u) facet = normalize(facet + vec3(0, 0, 0.9));
  facet = normalize(facet - vec3(pattern.yz, 0) * (0.075 * sqrt(speed) + 0.06 * churn));
  float edge = mix(0.5, -0.75, churn * churn), white = smoothstep(edge - 0.25, edge + 1.25, pattern.x);
  return Running(white * min(1.6 * churn + 0.3 * speed, 0.96), (0.12 * smoothstep(0.1, 0.9, speed) + 0.3 * churn * churn) * (1.0 + 0.25 * pattern.x * (1.0 - churn)), false);
}

// whitecapAt returns the share of foam at the last point that waves were found for. It is frayed, by streaks that lie in the water.
float whitecapAt(Ray at, float footprint) {
  if (crest < frame.wind.breaks - 1.0) return 0.0;
  vec2 place = vec2(at.cell.xy + frame.origin.xy & WAVE_PERIOD - 1) + at.frac.xy;
  float size = grainOf(0.4), fray = 0.0;
  for (int n = 0; n < 4; n++, size *= 0.5) fray += 0.5 * (0.36 - abs(patches(place + 0.37 * size, vec2(size)).x)) * (1.0 - smoothstep(0.5, 2.0, footprint / size));
  return 0.85 * smoothstep(0.0, 0.5, crest + fray - frame.wind.breaks);
}

// foamed returns the lobes of running water, given those that it would have if it were still.
Lobes foamed(Lobes l, Running r, uint material, uint medium) {
  if (r.sheer) {
    // Light that came in by a true surface has been scaled by the square of the index, and is scaled back.
    float index = material == 0u && currentOf(medium).w == 0.0 ? materials[medium].ior : 1.0;
    l.mirror = vec3(0), l.through = vec3(index * index), l.eta = 1.0;
  }
  l.mirror *= 1.0 - r.foam, l.through *= 1.0 - r.foam;
  l.diffuse = r.foam * FOAM + r.milk * l.through * mix(materials[material].colour, FOAM, 0.15), l.through *= 1.0 - r.milk;
  return l;
}

// spotOnFoam faces up and towards the eye, if it may. Foam is lit from all round, and the steps of its voxels should not show.
Spot spotOnFoam(Ray at, uint face) {
  vec3 normal = SHADED ? normalize(vec3(face == 4u ? vec2(0) : -0.9 * at.dir.xy, 1)) : vec3(normalOf(face));
  return Spot(at.cell, at.frac, face, normal, 0u, -at.dir, vec3(0), 0.0, false);
}

// mayBeWet is false for a brick that has no water.
bool mayBeWet(Home home, ivec3 p) {
  uint entry = entryNear(home, p);
  if (dataLevel(entry) == LEVEL_NOTHING) return false;
  uint brick = poolWord(blockOf(entry) + slotOf(p >> dataLevel(entry) + 3u));
  return brick >= BRICK_MIXED ? mayBeClear(entry, brick) : brick >= BRICK_UNIFORM && isWater(brick & 0xffffu);
}

// wetnessAt looks for water a few voxels round a point, and mostly below it. Each quarter of a voxel looks in directions of its own,
// so the edge is speckled and does not change from frame to frame.
float wetnessAt(ivec3 cell, vec3 frac, float footprint) {
  const int LOOKS = 8;
  float fade = 1.0 - smoothstep(1.0, 2.0, footprint), found = 0.0;
  Home home = homeAt(cell);
  // Most places are far from water, which the four bricks about them tell.
  bool near = false;
  [[unroll]] for (int n = 0; n < 4; n++) near = mayBeWet(home, cell + ivec3((n & 1) * 8 - 4, (n >> 1) * 8 - 4, -2)) || near;
  float turn = unit(hashOf((cell + frame.origin) * 4 + ivec3(frac * 3.99)));
  for (int n = 0; n < (near && fade > 0.0 ? LOOKS : 0); n++) {
    float share = (float(n) + 0.5) / float(LOOKS), angle = 2.0 * PI * (turn + 0.382 * float(n));
    vec3 offset = vec3(vec2(cos(angle), sin(angle)) * (1.2 + 2.8 * share), -0.6 - float(n % 3));
    found += float(isWater(voxelNear(home, cell + ivec3(floor(frac + offset)))));
  }
  return fade * min(0.6 * found, 1.0);
}
