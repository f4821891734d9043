// The cloud layer: a map says how tall a cloud stands at each place, and billows are carved out of it.
// Points are in tiles of the map, with the height counted from the layer's base.

const int CLOUD_STEPS = 20;
const float BILLOWS_IN_TILE = 19.0;
const float CLOUD_DEPTH = 22.0;     // optical, of solid cloud as tall as the layer
const float CLOUD_FADE = 18.0;      // heights of the base: over this distance clouds fade by e into the sky
const float OVERCAST_PASSES = 0.02; // of direct light

float blendCorners(uint word, vec2 f) {
  vec4 c = unpackUnorm4x8(word);
  return mix(mix(c.x, c.y, f.x), mix(c.z, c.w, f.x), f.y);
}

// rankAt is the share of the map where clouds form later than at a point.
float rankAt(vec2 p) {
  vec2 at = fract(p) * 256.0;
  ivec2 texel = ivec2(at) & 255;
  return blendCorners(frame.skyWords[texel.x | texel.y << 8], fract(at));
}

// tallnessOf is above 0 under cloud, and reaches 1 under the tallest. The last gaps close as the cover nears 1.
float tallnessOf(float rank, float cover) { return (rank - 1.0 + cover) * inversesqrt(cover) * 0.9 + 0.5 * smoothstep(0.8, 1.0, cover) * (1.0 - rank); }

float cloudAt(vec2 p) { return tallnessOf(rankAt(p), frame.sky.clouds.cover); }

float billowAt(vec3 p) {
  vec3 at = fract(p * BILLOWS_IN_TILE) * 32.0, f = fract(at);
  ivec3 texel = ivec3(at) & 31;
  int first = BILLOWS_AT + (texel.x | texel.y << 5);
  return mix(blendCorners(frame.skyWords[first + (texel.z << 10)], f.xy), blendCorners(frame.skyWords[first + ((texel.z + 1 & 31) << 10)], f.xy), f.z);
}

// insideCloud is how far a point is within the smooth shape, which has a flat base and a domed top.
float insideCloud(float tallness, float height) { return min(tallness + 0.2 - 0.75 * height * (0.35 + height), 0.1 + 3.0 * height); }
float insideCloud(vec3 p) { return insideCloud(cloudAt(p.xy), p.z / frame.sky.clouds.thickness); }

// cloudDensity frays the billows with smaller ones, unless it is only for a shadow.
float cloudDensity(vec3 p, float inside, const bool fine) {
  float density = clamp((inside - 0.3 * (1.0 - billowAt(p)) - 0.13 * (fine ? 1.0 - billowAt(p.yzx * 3.0) : 0.4)) * 6.0, 0.0, 1.0);
  return density * density;
}

vec3 underClouds(vec3 point) {
  return vec3(frame.sky.clouds.corner, 0) + (point - vec3(0, 0, frame.sky.clouds.base)) * frame.sky.clouds.perVoxel;
}

// cloudShadow is the share of direct light that reaches a point of the window.
float cloudShadow(vec3 point) {
  vec3 p = underClouds(point), dir = frame.sky.sunDir;
  p += dir * (max(0.2 * frame.sky.clouds.thickness - p.z, 0.0) / max(dir.z, 0.05));
  return mix(1.0, OVERCAST_PASSES, smoothstep(-0.04, 0.12, cloudAt(p.xy) - 0.06 * (0.6 - billowAt(p))));
}

// forwardScatter is Henyey and Greenstein's phase function.
float forwardScatter(float cosine, float g) {
  float spread = 1.0 + g * g - 2.0 * g * cosine;
  return (1.0 - g * g) / (4.0 * PI * spread * sqrt(spread));
}

// pixelOffset is where in its step a pixel takes its samples, which differs from its neighbours' and from frame to frame.
float pixelOffset() { return fract(52.9829189 * fract(dot(vec2(thisPixel()), vec2(0.06711056, 0.00583715))) + float(push.seed & 1023u) * 0.618034); }

// cloudsSeen returns the clouds' radiance along a ray of the eye's, and the share of the sky that they leave.
vec4 cloudsSeen(vec3 dir) {
  if (dir.z <= 0.0) return vec4(0, 0, 0, 1);
  CloudParams c = frame.sky.clouds;
  vec3 eye = underClouds(vec3(push.eyeCell));
  // The layer stays overhead however high the eye goes, and bends down to the horizon as the Earth does.
  float below = max(-eye.z, 0.1 * c.thickness), rise = 0.5 * (dir.z + sqrt(dir.z * dir.z + 0.002)), start = below / rise;
  float step = c.thickness / max(rise, 0.16) / float(CLOUD_STEPS), cosine = dot(dir, c.lightDir);
  float offset = pixelOffset();
  float rim = 0.8 * forwardScatter(cosine, 0.7), depthInTile = CLOUD_DEPTH / c.thickness;
  vec3 sum = vec3(0);
  float left = 1.0;
  for (int n = 0; n < CLOUD_STEPS && left > 0.02; n++) {
    float along = (float(n) + offset) * step;
    vec3 p = vec3(eye.xy + dir.xy * (start + along), along * max(rise, 0.16));
    float inside = insideCloud(p), density = inside > 0.0 ? cloudDensity(p, inside, true) : 0.0;
    if (density > 0.0) {
      vec3 near = p + c.lightDir * (0.11 * c.thickness), far = p + c.lightDir * (0.42 * c.thickness);
      float depth = CLOUD_DEPTH * (0.04 * density + 0.12 * cloudDensity(near, insideCloud(near), false) + 0.4 * clamp(3.0 * insideCloud(far) - 0.3, 0.0, 1.0));
      // Light that has scattered many times gets much further in than the beam itself.
      vec3 light = c.light * (rim * exp(-depth) + 0.36 * exp(-0.25 * depth) * (1.0 - 0.6 * c.cover));
      light += mix(c.overcast * (1.25 - 0.75 * cloudAt(p.xy)), frame.sky.mean, 0.7 * p.z / c.thickness + 0.25 * (1.0 - c.cover));
      float taken = left * (1.0 - exp(-density * depthInTile * step));
      sum += taken * light, left -= taken;
    }
  }
  float kept = max(left - 0.02, 0.0) / 0.98;
  sum *= (1.0 - kept) / max(1.0 - left, 1e-6);
  return mix(vec4(skyLight(dir), 0), vec4(sum, kept), exp(-(start - below) / (CLOUD_FADE * below)) * smoothstep(0.0, 0.03, dir.z));
}
