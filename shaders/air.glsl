// What fills the air, as formulas along a ray: two layers of fog and some volumes, haze and a veil of rain.
// Distances are voxels. Only the light that it scatters is sampled, so its opacity is exact at every pixel.

// Where a ray that meets nothing leaves the air.
const float AIR_REACH = 2e5;

// Voxels of haze whose openness is tested. The eye's own ray has seldom asked for chunks much further off in the sky.
const float HAZE_TESTED = 3000.0;

float airReach(Surface s) { return s.kind == SKY ? AIR_REACH : s.distance; }

// A Sight is the air that a pixel looks through. The surface pass leaves it for the passes that light the air.
struct Sight {
  float reach;  // to the first face
  vec3 dir;     // of the first way through air after that, beyond glass or in a mirror,
  float gap;    // which starts this much further on
  float beyond; // and is this long
  vec3 share;   // of the fog's light on all such ways that reaches the first face
  float far;    // their part of all the fog that the pixel shows
};

// The least cosine between two ways that count as one line, as they do on the two sides of a pane.
const float STRAIGHT_ON = 0.99;

// The two lengths are logarithms, rounded down so that a way never ends inside a wall.
uvec4 packSight(Sight s) {
  if (!SHINE) return uvec4(floatBitsToUint(s.reach), 0, 0, 0);
  uvec3 m = uvec3(min(log2(1.0 + vec2(s.gap, s.beyond)) / 18.0, 1.0) * vec2(1023, 16383), s.far * 255.0 + 0.5);
  return uvec4(floatBitsToUint(s.reach), packDirection(s.dir), packShared(s.share, 0.5), m.x | m.y << 10 | m.z << 24);
}

Sight unpackSight(uvec4 p) {
  if (!SHINE) return Sight(uintBitsToFloat(p.x), vec3(0), 0.0, 0.0, vec3(0), 0.0);
  vec2 lengths = exp2(vec2(p.w & 1023u, p.w >> 10 & 16383u) / vec2(1023, 16383) * 18.0) - 1.0;
  return Sight(uintBitsToFloat(p.x), unpackDirection(p.y), lengths.x, lengths.y, unpackShared(p.z), float(p.w >> 24) / 255.0);
}

// A Sightline is a ray, with the part of it that has any fog.
struct Sightline {
  vec3 from, dir;
  float first, last;
  uint volumes; // that it crosses, a bit each
};

// crossing returns where a line enters and leaves a volume. If it misses, the second is not the greater.
vec2 crossing(FogVolume v, vec3 from, vec3 dir) {
  vec3 o = (from - v.centre) * v.perRadius, d = dir * v.perRadius;
  if (v.colour >= FOG_BOX) {
    vec3 inverse = 1.0 / max(abs(d), 1e-20), middle = mix(-o, o, lessThan(d, vec3(0)));
    return vec2(greatest((middle - 1.0) * inverse), -greatest((-middle - 1.0) * inverse));
  }
  float middle = -dot(o, d) / dot(d, d);
  o += d * middle;
  return middle + vec2(-1, 1) * sqrt(max(1.0 - dot(o, o), 0.0) / dot(d, d));
}

Sightline sightline(Ray ray, float reach) {
  Sightline l = Sightline(vec3(ray.cell) + ray.frac, ray.dir, FOG_LAYERS ? 0.0 : reach, FOG_LAYERS ? reach : 0.0, 0u);
  for (uint n = 0u; FOG_VOLUMES && n < frame.sky.air.volumeCount; n++) {
    vec2 span = clamp(crossing(frame.sky.air.volumes[n], l.from, l.dir), 0.0, reach);
    if (span.y > span.x) l.first = min(l.first, span.x), l.last = max(l.last, span.y), l.volumes |= 1u << n;
  }
  return l;
}

// layerMean is a layer's mean density between two heights.
float layerMean(vec4 layer, float a, float b) {
  float low = min(a, b) - layer.y, high = max(a, b) - layer.y, below = clamp(-low / max(high - low, 1e-9), 0.0, 1.0);
  float thinning = (max(high, 0.0) - max(low, 0.0)) * layer.z;
  float above = exp(-max(low, 0.0) * layer.z) * (thinning > 0.01 ? (1.0 - exp(-thinning)) / thinning : 1.0 - 0.5 * thinning);
  return layer.x * mix(above, 1.0, below);
}

float layersMean(float a, float b) { return FOG_LAYERS ? layerMean(frame.sky.air.layers[0], a, b) + layerMean(frame.sky.air.layers[1], a, b) : 0.0; }

// Chords that stand for a ray's heights over a globe.
const int FOG_CHORDS = 6;

// layersDepth is the optical depth of the layers from the eye to a distance.
float layersDepth(Sightline l, float t) {
  if (!ROUND || !FOG_LAYERS) return t * layersMean(l.from.z, l.from.z + l.dir.z * t);
  Line line = lineFrom(l.from - vec3(push.eyeCell) - push.eyeFrac, l.dir);
  float depth = 0.0, height = line.height;
  for (int n = 1; n <= FOG_CHORDS; n++) {
    float next = placeAlong(line, t * float(n) / float(FOG_CHORDS)).w;
    depth += layersMean(height, next), height = next;
  }
  return depth * t / float(FOG_CHORDS);
}

// fogDepth is the optical depth from the eye to a distance.
float fogDepth(Sightline l, float t) {
  float depth = layersDepth(l, t);
  for (uint left = l.volumes; FOG_VOLUMES && left != 0u; left &= left - 1u) {
    FogVolume v = frame.sky.air.volumes[findLSB(left)];
    vec2 span = crossing(v, l.from, l.dir), u = clamp(vec2(0, t), span.x, span.y) - 0.5 * (span.x + span.y);
    if (v.colour < FOG_BOX) u *= (0.25 * (span.y - span.x) * (span.y - span.x) - u * u / 3.0) * dot(l.dir * v.perRadius, l.dir * v.perRadius);
    depth += v.density * (u.y - u.x);
  }
  return depth;
}

// fogAt returns the scattering and the extinction at a distance.
vec4 fogAt(Sightline l, float t) {
  vec3 point = l.from + l.dir * t;
  vec4 sum = vec4(frame.sky.air.colour, 1) * layersMean(altitudeOf(point), altitudeOf(point));
  for (uint left = l.volumes; FOG_VOLUMES && left != 0u; left &= left - 1u) {
    FogVolume v = frame.sky.air.volumes[findLSB(left)];
    vec3 p = (point - v.centre) * v.perRadius, root = unpackUnorm4x8(v.colour).rgb;
    sum += vec4(root * root, 1) * v.density * (v.colour >= FOG_BOX ? float(greatest(abs(p)) <= 1.0) : max(1.0 - dot(p, p), 0.0));
  }
  return sum;
}

float opacityOf(float depth) { return depth > 0.01 ? 1.0 - exp(-depth) : depth * (1.0 - 0.5 * depth); }
float depthOf(float opacity) { return opacity > 0.01 ? -log(max(1.0 - opacity, 1e-7)) : opacity * (1.0 + 0.5 * opacity); }

// Metres of rain before the sky, and how many times as dense a veil snow makes.
const float RAIN_REACH = 900.0, SNOW_VEIL = 3.0;

// hazeDepth is the optical depth of haze, and of rain. The sky already has the haze in it.
vec4 hazeDepth(Sightline l, float reach) {
  bool sky = reach == AIR_REACH;
  vec4 depth = vec4(sky ? vec3(0) : frame.sky.air.haze * reach, 0);
  if (RAINY) {
    reach = min(reach, RAIN_REACH / frame.voxelMetres / (1.0 + 2.0 * max(atEye(l.dir).z, 0.0)));
    float snow = snowShare(altitudeOf(l.from + 0.3 * l.dir * reach)), veil = frame.sky.weather.veil * reach;
    depth += vec4(vec3(mix(1.0, SNOW_VEIL, snow)), 1.0 - snow) * veil;
  }
  return depth;
}

// bowLight is the phase function of raindrops near the point opposite the sun: the bow at 42 degrees, the
// brighter sky inside it, and the second bow at 51 with its colours the other way round.
vec3 bowLight(vec3 dir) {
  float angle = degrees(acos(clamp(-dot(dir, frame.sky.sunDir), -1.0, 1.0)));
  vec3 first = angle - vec3(42.3, 41.5, 40.7), second = angle - vec3(50.6, 52.0, 53.4);
  vec3 inside = (1.0 - smoothstep(-1.0, 0.3, first)) * exp(min(first, 0.0) / 12.0);
  return 0.11 * (exp(-first * first / 0.8) + 0.25 * inside + 0.2 * exp(-second * second / 1.8));
}

// AirLight is the part that takes shadow rays to find.
struct AirLight {
  vec3 fog;  // the radiance that the fog would have if it were opaque
  vec3 sky;  // and the sky's part of that, which is smoother and noisier, and is kept apart
  vec2 open; // the shares of the haze that are under the open sky, and in the sun
};

// veiled puts a veil before what a pixel shows.
Coat veiled(Coat c, vec3 passed, vec3 added, uint key) {
  // The parts of glass and mirrors will be added together, so each takes only its share.
  if (SHINE && DENOISED && wayOf(key) != 0u) added /= (key & KEY_THREE_WAYS) != 0u ? 3.0 : 2.0;
  return packCoat(coated(c, passed, 0.0), coated(c, vec3(0), 1.0) * passed + added);
}

// opened leaves the share of a globe's air that is under the open sky. So far beyond where that is tested, no cave goes on.
Veil opened(Veil v, float reach, float open) {
  open = mix(open, 1.0, smoothstep(HAZE_TESTED, 3.0 * HAZE_TESTED, reach));
  return Veil(mix(vec3(1), v.passed, open), v.added * open, v.clear);
}

// globeHaze is the air of a globe before a surface.
Veil globeHaze(Sightline l, float reach, float open, const bool withClouds) {
  if (reach == AIR_REACH) return NO_VEIL;
  return opened(veilAlong(lineFrom(startOf(l.from - vec3(push.eyeCell) - push.eyeFrac, l.dir), l.dir), reach, frame.globe.aerial, withClouds), reach, open);
}

// throughHaze returns the share of light that haze lets through, and the light that it adds. On a globe, clouds may be a part of it,
// and while the picture is denoised the globe_sky pass has seen to all that is in view but the rain.
vec3 throughHaze(Sightline l, float reach, vec2 open, const bool inView, out vec3 added) {
  added = vec3(0);
  if (!HAZY) return vec3(1);
  // Haze takes the colour of the sky behind it, so far hills fade into that. Under a roof there is none.
  vec4 depth = hazeDepth(l, reach);
  vec3 taken = vec3(opacityOf(depth.r), opacityOf(depth.g), opacityOf(depth.b));
  vec3 behind = ROUND ? l.dir + frame.globe.up * (0.06 - min(atEye(l.dir).z, 0.0)) : vec3(l.dir.xy, max(l.dir.z, 0.0) + 0.06);
  if (!ROUND || RAINY) added = taken * open.x * skyLightAt(push.eyeCell, normalize(behind));
  if (RAINY && SUN) added += (ROUND ? beamAt(vec4(frame.globe.up, frame.globe.height)) : frame.sky.sunLight) * bowLight(l.dir) * (open.y * taken.g * depth.a / max(depth.g, 1e-9));
  if (!ROUND || inView && DENOISED) return 1.0 - taken * open.x;
  Veil air = globeHaze(l, reach, open.x, inView);
  added += (1.0 - taken * open.x) * air.added;
  return (1.0 - taken * open.x) * air.passed;
}

Coat throughAir(Coat c, uint key, Ray ray, Sight s, AirLight light) {
  Sightline l = sightline(ray, s.reach);
  vec3 added, passed = throughHaze(l, s.reach, light.open, true, added), fog = light.fog + light.sky;
  float opacity = FOG ? opacityOf(fogDepth(l, s.reach)) : 0.0;
  if (SHINE && FOG) c = packCoat(coated(c, vec3(1), 0.0), coated(c, vec3(0), 1.0) + s.share * fog);
  return veiled(c, passed * (1.0 - opacity), mix(added, fog, opacity), key);
}

// While the picture is denoised, the air's light is found for cells of this many pixels a side.
const int AIR_CELL = 4;

struct AirCell {
  uint fog, sky, open;        // followed across frames
  uint smoothFog, smoothOpen; // and then blurred, with the sky in the fog
  float depth;                // its logarithm
  float count;
};

ivec2 airCells(ivec2 pixels) { return (pixels + AIR_CELL - 1) / AIR_CELL; }
// Fog beyond a window counts as deeper than the wall beside it, so that their light is kept apart.
float airDepth(Sight s) { return log2(s.reach + 2.0) + s.far; }

// likeness is 1 for two cells that end at the same depth. It never reaches 0, so a pixel with no match takes the best.
float likeness(float a, float b) {
  float apart = (a - b) * 5.0, falling = 1.0 / (1.0 + apart * apart);
  return falling * falling;
}
