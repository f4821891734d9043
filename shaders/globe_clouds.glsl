// The clouds of a round world lie in a shell. A map of the weather says how much of each place they cover, and the flat
// world's shapes are laid on that. Where a pixel is too wide for those, the shell is a mist that hides as much.

const int WEATHER_EDGE = 256;

// The ranks of the weather over which a clear sky closes.
const float FRONT_WIDTH = 0.45;

// Tiles of the clouds' map in a radius, where it breaks up the weather. It then starts at the size of the weather's texels.
const float BANK_TILES = 9.0;

// weatherRank takes a unit direction from the centre.
float weatherRank(vec3 n) {
  vec3 size = abs(n);
  int face = size.x >= greatest(size) ? 0 : size.y >= size.z ? 2 : 4;
  n = face == 0 ? n.yzx : face == 2 ? n.zxy : n;
  vec2 at = clamp((0.5 + 0.5 * n.xy / abs(n.z)) * float(WEATHER_EDGE), 0.0, float(WEATHER_EDGE) - 0.001);
  return blendCorners(frame.skyWords[frame.globe.weatherAt + ((face + int(n.z < 0.0)) * WEATHER_EDGE + int(at.y)) * WEATHER_EDGE + int(at.x)], fract(at));
}

// rankRound lays the clouds' map on a sphere along each axis. Where two meet, their blend keeps its contrast.
float rankRound(vec3 n, float tiles, vec2 shift) {
  vec3 weights = max(abs(n) - greatest(abs(n)) + 0.05, 0.0), p = n * tiles;
  float sum = 0.0;
  if (weights.x > 0.0) sum += weights.x * (rankAt(p.yz + shift) - 0.5);
  if (weights.y > 0.0) sum += weights.y * (rankAt(p.zx + shift) - 0.5);
  if (weights.z > 0.0) sum += weights.z * (rankAt(p.xy + shift) - 0.5);
  return clamp(0.5 + sum / length(weights), 0.0, 1.0);
}

// dampAt is above 0 where there are clouds, and above 1 where they have closed. At the top of the globe it is the look's cover.
float dampAt(vec3 up) {
  vec3 n = frame.globe.drift * up;
  float rank = weatherRank(n), cover = frame.sky.clouds.cover, banks = smoothstep(BANK_TILES, 4.0 * BANK_TILES, frame.globe.cloudTiles);
  // Shifted by the weather, the banks are drawn out along its fronts.
  float bank = 0.17 * (rankRound(n, BANK_TILES, rank * vec2(0.3, 0.17)) - 0.5) + 0.15 * (rankRound(n, 3.3 * BANK_TILES, rank * vec2(-0.4, 0.7)) - 0.5);
  // The weather gives way to the look's own about the top, and a front opens over an eye that has a local hour.
  rank = mix(rank, 1.0 - cover, smoothstep(0.997, 0.9999, up.z));
  rank = mix(rank, min(rank, 1.0 - cover), frame.globe.fair * banks * smoothstep(0.998, 0.9995, dot(up, frame.globe.up)));
  return (rank + bank * banks * min(8.0 * cover * (1.0 - cover), 1.0) - 1.0 + cover) / FRONT_WIDTH + cover;
}

// coverAt is the share of the ground that clouds cover about a place.
float coverAt(vec3 up) { return clamp(dampAt(up), 0.0, 1.0); }

// mistOf is the share of light that clouds stop when they are too small to see. The scattered ones are also thin.
float mistOf(float cover) { return cover * cover * (1.6 - 0.6 * cover); }

// tallnessAt is cloudAt for a globe.
float tallnessAt(vec3 n, float cover) {
  return tallnessOf(rankRound(n, frame.globe.cloudTiles, vec2(0)), max(cover, 1e-3)) - 0.3 * (1.0 - smoothstep(0.0, 0.05, cover));
}

// blurOf is the share of the clouds' shapes that is lost to a sample so many voxels wide.
float blurOf(float voxels) { return smoothstep(0.012, 0.09, voxels * frame.globe.cloudTiles / frame.globe.radius); }

// inTiles returns a place in the space of the billows.
vec3 inTiles(vec4 place) { return frame.globe.drift * place.xyz * (frame.globe.cloudTiles * (1.0 + place.w / frame.globe.radius)); }

float heightInClouds(vec4 place) { return (place.w - frame.globe.cloudBase) / frame.globe.cloudDepth; }

// globeCloudShadow is the share of direct light that the clouds leave at a point.
float globeCloudShadow(vec3 p) {
  Line l = lineFrom(p, frame.sky.sunDir);
  float under = 1.0 - smoothstep(0.2, 0.8, (l.height - frame.globe.cloudBase) / frame.globe.cloudDepth);
  if (under == 0.0) return 1.0;
  float level = frame.globe.cloudBase + 0.2 * frame.globe.cloudDepth;
  vec4 place = placeAlong(l, l.height < level ? spanUnder(l, level).y : 0.0);
  float cover = coverAt(place.xyz), blur = blurOf(voxelsPerPixel(length(p))), hidden = mistOf(cover);
  if (blur < 1.0) hidden = mix(smoothstep(-0.04, 0.12, tallnessAt(frame.globe.drift * place.xyz, cover) - 0.06 * (0.6 - billowAt(inTiles(place)))), hidden, blur);
  // A low sun crosses many clouds, and their one level would draw stripes on a slope.
  hidden = mix(hidden, cover, 1.0 - smoothstep(0.15, 0.35, l.rise));
  // The sky's table knows only the mean cover, so what a cloud scatters down is left in the beam.
  return mix(1.0, OVERCAST_PASSES + 0.14 * (1.0 - frame.sky.clouds.cover), hidden * under);
}

// insideAt is insideCloud for a globe.
float insideAt(vec4 place, float cover) { return insideCloud(tallnessAt(frame.globe.drift * place.xyz, cover), heightInClouds(place)); }

// sunward returns a place so many depths of the shell nearer to the sun.
vec4 sunward(vec4 place, float depths) {
  float voxels = depths * frame.globe.cloudDepth, sine = dot(place.xyz, frame.sky.sunDir);
  return vec4(place.xyz + (frame.sky.sunDir - place.xyz * sine) * (voxels / (frame.globe.radius + place.w)), place.w + voxels * sine);
}

// shapeLight is the share of the beam that a point of a cloud sends along a ray, as cloudsSeen has it.
float shapeLight(vec4 place, float cover, float density, float rim) {
  vec4 near = sunward(place, 0.11);
  float depth = 0.04 * density + 0.12 * cloudDensity(inTiles(near), insideAt(near, cover), false) + 0.4 * clamp(3.0 * insideAt(sunward(place, 0.42), cover) - 0.3, 0.0, 1.0);
  // The folds between billows are darker, which shows their shapes when the sun is behind the eye.
  return rim * exp(-CLOUD_DEPTH * depth) + 0.36 * exp(-0.28 * CLOUD_DEPTH * depth) * mix(0.4, 1.0, smoothstep(0.25, 0.85, billowAt(inTiles(place))));
}

// bankLight is the same for the top of a mist. A bank is taken to be as tall as it is dense, so a low sun models it.
float bankLight(vec3 up, float damp, float footprint) {
  float sine = dot(up, frame.sky.sunDir), step = max(footprint, 2.0 * frame.globe.cloudDepth) / frame.globe.radius;
  float slope = damp - dampAt(normalize(up + (frame.sky.sunDir - up * sine) * step));
  return (0.045 + 0.27 * max(sine, 0.0)) * (1.0 + (1.0 - 0.7 * abs(sine)) * clamp(2.0 * slope, -0.6, 0.8));
}

const int MOST_CLOUD_STEPS = 28;
int mostCloudSteps = MOST_CLOUD_STEPS;

// Radians within which the weather is looked up once: two texels of the finest banks.
const float SAME_WEATHER = 2.0 / (3.3 * BANK_TILES * 256.0);

// Clouds that can be flown up to are so many times denser than a flat world's, which keeps their edges crisp.
const float CRISPNESS = 1.7;

// cloudsAlong returns the clouds' radiance along a line up to a reach, and the share of light that they leave. It also gives their distance.
vec4 cloudsAlong(Line l, float reach, out float distance) {
  float depth = frame.globe.cloudDepth;
  vec2 outer = clamp(spanUnder(l, frame.globe.cloudBase + depth), 0.0, reach), inner = clamp(spanUnder(l, frame.globe.cloudBase), outer.x, outer.y);
  // A line may go down through the shell and come up through it again. The gap between is left out.
  float first = inner.x - outer.x, gap = inner.y - inner.x, whole = first + outer.y - inner.y, start = first > 0.0 ? outer.x : inner.y;
  distance = start;
  if (whole <= 0.0) return vec4(0, 0, 0, 1);
  int steps = int(clamp(3.0 * whole / voxelsPerPixel(start + 1.0), 3.0, float(mostCloudSteps)));
  // Steps lengthen with the distance, so those of a long line are short enough where it starts.
  float growth = min(whole / (start + depth), 0.97), offset = steps > 3 ? pixelOffset() : 0.5;
  float rim = 0.8 * forwardScatter(dot(l.dir, frame.sky.sunDir), 0.7), left = 1.0, far = 0.0;
  vec2 shares = vec2(0); // of the beam, and of the sky's mean
  float glowing = 0.0;   // and of the light under a thick cloud
  float damp = 0.0, dampUntil = -1.0;
  [[dont_unroll]] for (int n = 0; n < steps && left > 0.02; n++) {
    float u = (float(n) + offset) / float(steps), along = whole * u * mix(1.0, u, growth), step = whole * mix(1.0, 2.0 * u, growth) / float(steps);
    float t = outer.x + along + (along > first ? gap : 0.0), footprint = voxelsPerPixel(t);
    vec4 place = placeAlong(l, t);
    if (t > dampUntil) damp = dampAt(place.xyz), dampUntil = t + SAME_WEATHER * frame.globe.radius;
    float cover = clamp(damp, 0.0, 1.0), height = clamp(heightInClouds(place), 0.0, 1.0), blur = blurOf(max(footprint, 0.3 * step));
    float inside = blur < 1.0 && cover > 0.0 ? insideAt(place, cover) : 0.0, density = inside > 0.0 ? cloudDensity(inTiles(place), inside, true) : 0.0;
    // From straight above, the mist hides the share that is covered.
    float shape = (1.0 - blur) * (1.0 - exp(-density * CRISPNESS * CLOUD_DEPTH * step / depth));
    float mist = blur * (1.0 - pow(1.0 - 0.985 * mistOf(cover), 2.0 * (1.0 - height) * step / depth));
    if (shape + mist > 0.0) {
      float beam = shape > 0.0 ? shape * shapeLight(place, cover, density, rim) * (1.0 - 0.6 * cover * (1.0 - height)) : 0.0;
      if (mist > 0.0) beam += mist * bankLight(place.xyz, damp, footprint) * (1.0 - cover * smoothstep(-0.02, 0.02, dot(place.xyz, l.dir)));
      float open = min(0.7 * height + 0.25 * (1.0 - cover), 1.0), taken = left * (shape + mist);
      shares += vec2(left * beam, taken * open), glowing += taken * (1.0 - open) * (1.25 - 0.75 * clamp(inside + 0.3 * cover, 0.0, 1.0));
      far += taken * (t - start), left -= taken;
    }
  }
  if (left == 1.0) return vec4(0, 0, 0, 1);
  distance += far / (1.0 - left);
  // The light of the sun and the sky changes little within a cloud.
  vec4 place = vec4(placeAlong(l, distance).xyz, frame.globe.cloudBase + 0.6 * depth);
  vec3 beam = beamAt(place), sky = meanSkyAt(place.xyz), overcast = 0.36 * (1.4 * sky + beam * ((max(dot(place.xyz, frame.sky.sunDir), 0.0) + 0.04) / PI));
  float kept = max(left - 0.02, 0.0) / 0.98;
  return vec4((beam * shares.x + sky * shares.y + mix(overcast, vec3(luminance(overcast)), 0.3) * glowing) * ((1.0 - kept) / (1.0 - left)), kept);
}

// veilAlong returns the air and, if asked, the clouds of a line up to a reach. The air's density is times a gain.
Veil veilAlong(Line l, float reach, float gain, const bool withClouds) {
  float toCloud = 0.0, shaded = 0.0;
  vec4 clouds = CLOUDY && withClouds ? cloudsAlong(l, reach, toCloud) : vec4(0, 0, 0, 1);
  if (CLOUDY && l.height < frame.globe.cloudBase + frame.globe.cloudDepth) {
    shaded = smoothstep(0.3, 1.0, coverAt(l.up)) * (1.0 - smoothstep(0.0, frame.globe.cloudDepth, l.height - frame.globe.cloudBase));
  }
  Veil before, air = airAlong(l, reach, gain, toCloud, shaded, before);
  return Veil(air.passed * clouds.a, mix(before.added, air.added, clouds.a) + before.passed * clouds.rgb, clouds.a);
}
