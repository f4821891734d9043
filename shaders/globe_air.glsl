// The air of a round world, from inside or out. Points are voxels from the eye. render/internal/globe makes the tables,
// which are for a body of unit irradiance, and lie where a flat world has its two.

const int DIRECT_HEIGHTS = 32, DIRECT_SLANTS = 64, AMBIENTS = 129, DOME_SUNS = 65, DOME_ROWS = 13, DOME_LEVEL = 4, DOME_COLUMNS = 7;
const int AMBIENT_TABLE = DIRECT_HEIGHTS * DIRECT_SLANTS, MEAN_TABLE = AMBIENT_TABLE + AMBIENTS, DOME_TABLE = MEAN_TABLE + DOME_SUNS;

// Scale heights: where the air ends.
const float AIR_TOP = 10.0;

// The Earth's air as render/internal/sky has it, for each scale height.
const vec3 MOLECULES = 8.0 * vec3(0.005802, 0.013558, 0.0331), OZONE = 8.0 * vec3(0.0029, 0.0021, 0.0001);
const float DUST = 8.0 * 0.012, DUST_THINNING = 8.0 / 1.2, DUST_ALBEDO = 0.9, DUST_FORWARD = 0.76;

// A Line is a ray as the globe's centre sees it.
struct Line {
  vec3 up, dir;
  float radius, height, rise; // at its start
};

Line lineFrom(vec3 p, vec3 dir) {
  float height = heightAt(p);
  vec3 up = upAt(p);
  return Line(up, dir, frame.globe.radius + height, height, dot(up, dir));
}

// startOf corrects the start of a pixel's own ray in an orthographic picture, which may be far outside the window that a Ray is held to.
vec3 startOf(vec3 p, vec3 dir) { return push.parallel != 0.0 && dir == push.forward ? asideOf(thisPixel(), push.jitter) * push.parallel : p; }

// placeAlong returns the local up at a distance, and the height there.
vec4 placeAlong(Line l, float t) {
  vec3 outward = l.up * l.radius + l.dir * t;
  float radius = max(length(outward), 1e-3);
  return vec4(outward / radius, l.height + t * (2.0 * l.radius * l.rise + t) / (radius + l.radius));
}

// spanUnder returns where a line goes under a height and where it comes out, either of which may be behind it. If it never does, both are its lowest point.
vec2 spanUnder(Line l, float height) {
  float past = l.radius * l.rise, outside = (l.height - height) * (l.radius + frame.globe.radius + height), squared = past * past - outside;
  if (squared <= 0.0) return vec2(-past);
  float far = -past - (past < 0.0 ? -1.0 : 1.0) * sqrt(squared), near = outside / far;
  return vec2(min(near, far), max(near, far));
}

// toLevel returns the distance at which a line comes down to a height, or 0 if it does not.
float toLevel(Line l, float height) {
  vec2 span = spanUnder(l, height);
  return span.y > span.x ? max(span.x, 0.0) : 0.0;
}

vec3 blended(int first, int entries, float place) {
  float at = clamp(place, 0.0, 1.0) * float(entries - 1);
  int i = min(int(at), entries - 2);
  return mix(frame.skyTables[first + i].rgb, frame.skyTables[first + i + 1].rgb, at - float(i));
}

float bySine(float sine) { return 0.5 + 0.5 * sign(sine) * sqrt(abs(sine)); }

// directShare is the share of a body's light that the air and the globe's own shadow leave at a height.
vec3 directShare(float height, float sine) {
  height = max(height, 0.0);
  float edge = -sqrt(height * (2.0 * frame.globe.radius + height)) / (frame.globe.radius + height) - frame.globe.penumbra;
  if (frame.globe.painted != 0u) return vec3(smoothstep(0.0, frame.globe.penumbra, sine - edge));
  float slant = sqrt(max(sine - edge, 0.0) / (1.0 - edge)), at = sqrt(min(height / (AIR_TOP * frame.globe.air), 1.0)) * float(DIRECT_HEIGHTS - 1);
  int i = min(int(at), DIRECT_HEIGHTS - 2);
  return mix(blended(i * DIRECT_SLANTS, DIRECT_SLANTS, slant), blended((i + 1) * DIRECT_SLANTS, DIRECT_SLANTS, slant), at - float(i));
}

// beamAt is the irradiance along frame.sky.sunDir at a place, before any cloud.
vec3 beamAt(vec4 place) {
  vec3 share = directShare(place.w, dot(place.xyz, frame.sky.sunDir));
  return frame.sky.sunLight * mix(share, vec3(luminance(share)), frame.globe.greyed);
}

// nightAt is the radiance that stands for the stars, and for a moon that has no shadow rays.
vec3 nightAt(vec3 up) { return frame.globe.nightGlow + frame.globe.moonFill * (max(dot(up, frame.sky.moonDir), 0.0) / PI); }

// meanSkyAt is the radiance of an even sky that would light level ground as the clear one does.
vec3 meanSkyAt(vec3 up) {
  if (frame.globe.painted != 0u) return frame.sky.mean;
  return nightAt(up) + frame.globe.sunGlow * blended(MEAN_TABLE, DOME_SUNS, bySine(dot(up, frame.sky.discDir))) +
    frame.globe.moonGlow * blended(MEAN_TABLE, DOME_SUNS, bySine(dot(up, frame.sky.moonDir)));
}

vec3 domeLight(vec3 up, vec3 dir, vec3 body) {
  float sine = dot(up, body), rise = dot(up, dir);
  float bearing = (dot(dir, body) - sine * rise) * inversesqrt(max((1.0 - sine * sine) * (1.0 - rise * rise), 1e-9));
  vec2 at = vec2(bySine(sine) * float(DOME_SUNS - 1), float(DOME_LEVEL) + sqrt(abs(rise)) * float(rise < 0.0 ? -DOME_LEVEL : DOME_ROWS - 1 - DOME_LEVEL));
  at = clamp(at, vec2(0), vec2(DOME_SUNS, DOME_ROWS) - 1.001);
  vec2 f = fract(at);
  float column = sqrt(max(0.5 - 0.5 * bearing, 0.0));
  int first = DOME_TABLE + (int(at.x) * DOME_ROWS + int(at.y)) * DOME_COLUMNS, next = first + DOME_ROWS * DOME_COLUMNS;
  return mix(mix(blended(first, DOME_COLUMNS, column), blended(first + DOME_COLUMNS, DOME_COLUMNS, column), f.y),
             mix(blended(next, DOME_COLUMNS, column), blended(next + DOME_COLUMNS, DOME_COLUMNS, column), f.y), f.x);
}

// onGradient returns the direction of a gradient that the eye sees along one of the world's. Its horizon is the globe's, which dips.
vec3 onGradient(vec3 dir) {
  vec3 local = atEye(dir);
  float dip = acos(frame.globe.radius / (frame.globe.radius + max(frame.globe.height, 0.0)));
  float elevation = max(asin(clamp(local.z, -1.0, 1.0)) + dip, 0.0) * PI / (PI + 2.0 * dip);
  return vec3(normalize(local.xy + 1e-9) * cos(elevation), sin(elevation));
}

// globeSkyLight is the radiance that lights a point from a direction.
vec3 globeSkyLight(vec3 p, vec3 dir) {
  if (frame.globe.painted != 0u) return tableLight(LIGHTING_TABLE, atEye(dir));
  vec3 up = upAt(p), light = frame.globe.sunGlow * domeLight(up, dir, frame.sky.discDir);
  if (frame.globe.moonGlow.g > 0.0) light += frame.globe.moonGlow * domeLight(up, dir, frame.sky.moonDir);
  // The sky overhead darkens with height, to what the globe below gives back.
  float thinned = frame.globe.thickness > 0.0 ? 0.85 * (1.0 - exp(-0.5 * max(heightAt(p), 0.0) / frame.globe.air)) : 0.0;
  return light * (1.0 - thinned * smoothstep(-0.1, 0.1, dot(up, dir))) + nightAt(up);
}

// A Veil is what lies between two points of a ray.
struct Veil {
  vec3 passed, added;
  float clear; // the share of light that its clouds pass
};

const Veil NO_VEIL = Veil(vec3(1), vec3(0), 1.0);

// scatteredFrom is what molecules and dust of some densities scatter of a body's light, along a ray.
vec3 scatteredFrom(vec3 body, vec4 place, vec3 dir, vec3 molecules, float dust) {
  float sine = dot(place.xyz, body), cosine = dot(dir, body);
  return directShare(place.w, sine) * (molecules * (3.0 / (16.0 * PI) * (1.0 + cosine * cosine)) + dust * forwardScatter(cosine, DUST_FORWARD)) +
    blended(AMBIENT_TABLE, AMBIENTS, bySine(sine)) * (molecules + dust);
}

const int MOST_AIR_STEPS = 16;

// airAlong returns the air of a line up to a reach, with its density times a gain, and also its part before a cloud at some distance.
// Under the clouds' base, a share of its light is shaded.
Veil airAlong(Line l, float reach, float gain, float toCloud, float shaded, out Veil before) {
  Veil v = before = NO_VEIL;
  vec2 span = clamp(spanUnder(l, AIR_TOP * frame.globe.air), 0.0, reach);
  gain *= frame.globe.thickness / frame.globe.air;
  // The steps are shortest where the line is lowest. A short way needs few.
  int steps = span.y > span.x && gain > 0.0 ? int(min(2.0 + 4.0 * (span.y - span.x) / frame.globe.air, float(MOST_AIR_STEPS))) : 0;
  float lowest = clamp(-l.radius * l.rise, span.x, span.y), root = -sqrt(lowest - span.x), step = (sqrt(span.y - lowest) - root) / float(max(steps, 1));
  vec3 painted = frame.globe.painted != 0u ? tableLight(LIGHTING_TABLE, normalize(vec3(atEye(l.dir).xy, 0.06))) : vec3(0);
  [[dont_unroll]] for (int n = 0; n < steps; n++, root += step) {
    vec3 t = root + vec3(0, 0.5, 1) * step;
    t *= abs(t);
    vec4 place = placeAlong(l, lowest + t.y);
    float height = max(place.w, 0.0) / frame.globe.air, dust = DUST * frame.globe.dust * exp(-height * DUST_THINNING);
    vec3 molecules = MOLECULES * exp(-height), extinction = molecules + dust + OZONE * max(1.0 - abs(8.0 * height - 25.0) / 15.0, 0.0);
    vec3 light = frame.globe.sunGlow * scatteredFrom(frame.sky.discDir, place, l.dir, molecules, DUST_ALBEDO * dust);
    if (frame.globe.moonGlow.g > 0.0) light += frame.globe.moonGlow * scatteredFrom(frame.sky.moonDir, place, l.dir, molecules, DUST_ALBEDO * dust);
    light = light * frame.globe.lift / max(extinction, 1e-12) + painted;
    if (CLOUDY) light = mix(light, vec3(0.5 * luminance(light)), shaded * (1.0 - smoothstep(0.0, frame.globe.cloudDepth, place.w - frame.globe.cloudBase)));
    vec3 depth = extinction * (gain * (t.z - t.x)), taken = v.passed * mix(1.0 - exp(-depth), depth * (1.0 - 0.5 * depth), lessThan(depth, vec3(0.01)));
    float share = CLOUDY ? clamp((toCloud - lowest - t.x) / max(t.z - t.x, 1e-6), 0.0, 1.0) : 0.0;
    v.added += taken * light, v.passed -= taken;
    before.added += share * taken * light, before.passed -= share * taken;
  }
  // A moonless sky is brightest at the horizon. Overhead, the air takes an eighth of green light.
  v.added += frame.globe.nightGlow * (1.0 - v.passed.g + 0.7 * min(8.0 * (1.0 - v.passed.g), 1.0));
  return v;
}
