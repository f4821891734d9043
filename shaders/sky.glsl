// Radians. About twice the real sun, which softens shadows enough to hide voxel steps in them.
const float SUN_RADIUS = 0.01;

// skyLight is the radiance from a direction, without the sun's disc, which is sampled directly.
vec3 skyLight(vec3 dir) {
  float low = 1.0 - abs(dir.z);
  low *= low;
  vec3 sky = mix(frame.sky.zenith, frame.sky.horizon, low * low);
  // Below the horizon is haze over a dull ground, so that a model's underside is not black.
  vec3 ground = mix(vec3(luminance(frame.sky.horizon)) * vec3(0.30, 0.29, 0.28), frame.sky.horizon, pow(low, 6.0));
  return dir.z >= 0.0 ? sky : ground;
}

// skySeen is the radiance that the eye sees.
vec3 skySeen(vec3 dir) {
  // The disc is far dimmer than its light implies, and still well past white.
  float disc = dot(dir, frame.sky.sunDir) > 1.0 - 0.5 * SUN_RADIUS * SUN_RADIUS ? 40.0 : 0.0;
  return skyLight(dir) + frame.sky.sunLight * disc;
}
