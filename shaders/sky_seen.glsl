// The sky as the eye sees it, straight or in a mirror: the sun's disc, the moon, stars, a panorama and clouds.

// Radians. An orthographic picture's rays are all alike, and would otherwise have stars of no width.
float pixelAngle() { return max(2.0 * length(push.up) / float(push.height), 1e-5); }

vec3 panoramaPixel(ivec2 at) {
  ivec2 size = frame.sky.panoramaSize;
  uint word = frame.skyWords[PANORAMA_AT + clamp(at.y, 0, size.y - 1) * size.x + (at.x + size.x) % size.x];
  return unpackUnorm4x8(word).rgb * 255.0 * exp2(float(word >> 24) - 136.0);
}

// A photographed sun is held to this many times the sky's mean, or frosted glass would sparkle with it.
const float PANORAMA_RANGE = 500.0;

vec3 panoramaSeen(vec3 dir) {
  vec2 at = vec2(fract(0.75 - turnsOf(dir)), acos(clamp(dir.z, -1.0, 1.0)) / PI) * vec2(frame.sky.panoramaSize) - 0.5, f = fract(at);
  ivec2 p = ivec2(floor(at));
  vec3 light = mix(mix(panoramaPixel(p), panoramaPixel(p + ivec2(1, 0)), f.x), mix(panoramaPixel(p + ivec2(0, 1)), panoramaPixel(p + 1), f.x), f.y);
  return min(light * frame.sky.panoramaGain, PANORAMA_RANGE * greatest(frame.sky.mean) + 1.0);
}

const float STAR_CELLS = 44.0;   // from the middle of a face of the sky's cube to its edge, with one star in each
const float FAINTEST_STAR = 2e-9; // irradiance
const vec3 GALACTIC_POLE = vec3(-0.868, -0.198, 0.456);

// starsSeen spreads each star over about a pixel, so that it neither flickers nor vanishes at any size.
vec3 starsSeen(vec3 dir) {
  vec3 d = dir * mat3(frame.sky.equinox, cross(frame.sky.pole, frame.sky.equinox), frame.sky.pole);
  float galaxy = exp(-24.0 * pow(abs(dot(d, GALACTIC_POLE)) + 1e-6, 2.0));
  vec3 size = abs(d);
  uint face = size.x >= greatest(size) ? 0u : size.y >= size.z ? 1u : 2u;
  d = face == 0u ? d.yzx : face == 1u ? d.zxy : d;
  vec2 cell = floor(d.xy / abs(d.z) * STAR_CELLS);
  uint word = pcg(uint(cell.x + 64.0) + 128u * uint(cell.y + 64.0) + 16384u * (face + (d.z < 0.0 ? 3u : 0u)) + 0x9e3779b9u);
  vec3 traits = unpackUnorm4x8(word).xyz, star = normalize(vec3((cell + 0.2 + 0.6 * traits.xy) / STAR_CELLS, sign(d.z)));
  // The number of stars that are brighter than any one falls a little faster than its brightness rises.
  float light = FAINTEST_STAR * (0.6 + 1.2 * galaxy) * pow(unit(pcg(word)) + 3e-4, -0.85) * abs(d.z * d.z);
  float width = clamp(0.45 * pixelAngle(), 2e-4, 0.0015), away = distance(star, d) / width;
  vec3 colour = mix(vec3(1.25, 0.95, 0.68), vec3(0.8, 0.98, 1.35), traits.z);
  return frame.sky.stars * (colour * light * exp(-0.5 * away * away) / (2.0 * PI * width * width) + galaxy * vec3(3.2e-4, 3.2e-4, 3.8e-4));
}

// The dark seas of the moon's face: where each is, and its radius.
const vec3 SEAS[7] = vec3[](vec3(-0.58, 0.15, 0.42), vec3(-0.24, 0.52, 0.3), vec3(0.24, 0.44, 0.22), vec3(0.46, 0.14, 0.25),
  vec3(0.78, 0.3, 0.14), vec3(0.7, -0.16, 0.17), vec3(-0.26, -0.3, 0.24));

// moonSeen is a ball that the sun lights, and how much of the pixel it covers.
vec4 moonSeen(vec3 dir) {
  vec3 centre = frame.sky.moonDir;
  float covered = clamp((frame.sky.moonRadius - distance(dir, centre)) / pixelAngle() + 0.5, 0.0, 1.0);
  if (covered == 0.0) return vec4(0);
  vec3 right = normalize(cross(centre, frame.sky.pole)), up = cross(right, centre);
  vec2 p = vec2(dot(dir, right), dot(dir, up)) / frame.sky.moonRadius;
  vec3 normal = right * p.x + up * p.y - centre * sqrt(max(1.0 - dot(p, p), 0.0));
  p += 0.05 * sin(9.0 * p.yx + 2.0 * sin(13.0 * p));
  float albedo = 1.0;
  for (int n = 0; n < 7; n++) albedo = min(albedo, mix(0.42, 1.0, smoothstep(0.5, 1.25, distance(p, SEAS[n].xy) / SEAS[n].z)));
  const float EARTHSHINE = 0.006;
  return covered * vec4(frame.sky.moon * albedo * (smoothstep(-0.02, 0.3, dot(normal, frame.sky.discDir)) + EARTHSHINE), 1);
}

// beyondAir is the sun, the moon and the stars.
vec3 beyondAir(vec3 dir) {
  vec3 light = STARRY && frame.sky.stars > 0.0 ? starsSeen(dir) * (ROUND ? 1.0 : smoothstep(0.0, 0.2, dir.z)) : vec3(0);
  if (STARRY && frame.sky.moonRadius > 0.0) {
    vec4 moon = moonSeen(dir);
    light = light * (1.0 - moon.a) + moon.rgb;
  }
  float fromSun = distance(dir, frame.sky.discDir), edge = clamp((frame.sky.discRadius - fromSun) / pixelAngle() + 0.5, 0.0, 1.0);
  // The glare close round the disc is too narrow for the table.
  float glare = 0.004 * exp(-max(fromSun - frame.sky.discRadius, 0.0) * 55.0);
  return (light + frame.sky.disc * (edge + glare)) * (ROUND ? 1.0 : smoothstep(0.0, 0.003, dir.z));
}

// beyondGlobe is what a ray sees behind all of a globe's air, given the share that its clouds pass. The sun is so bright that it would show through any.
vec3 beyondGlobe(vec3 dir, float clear) {
  if (PANORAMIC) return panoramaSeen(atEye(dir));
  return (frame.globe.painted != 0u ? tableLight(CLEAR_TABLE, onGradient(dir)) : vec3(0)) + beyondAir(dir) * clear;
}

// skySeen is a flat world's. A round one has globe_sky.comp.
vec3 skySeen(vec3 dir) {
  if (!SKY_LIT) return vec3(0);
  if (dir.z <= 0.0 && !PANORAMIC) return skyLight(dir);
  vec3 behind = PANORAMIC ? panoramaSeen(dir) : tableLight(CLEAR_TABLE, dir), bodies = PANORAMIC ? vec3(0) : beyondAir(dir);
  if (!CLOUDY) return behind + bodies;
  vec4 clouds = cloudsSeen(dir);
  return clouds.rgb + clouds.a * (behind + clouds.a * bodies);
}
