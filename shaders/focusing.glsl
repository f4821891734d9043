// Ripples gather the light that they bend into bright lines, and take it from in between.

// Voxels: the finest of those lines. It is about a sixth of the shortest ripple.
const float FINEST_LINE = 0.25;

// focusing returns what ripples multiply the light by that passes a point of level water. Its mean over the water is 1.
// lever is how far a slope of 1 moves the light, and blur how far the light's own size spreads it, both in voxels.
// It asks points around which of them send their light to where level water would have.
float focusing(ivec3 cell, vec3 frac, float lever, float blur) {
  // The standard deviation of the slope along an axis is that of the sum of the waves.
  float scatter = abs(lever) * (isRuffled() ? frame.wind.slope : frame.finish.ripples * sqrt(float(WAVES) / 4.0));
  int points = THINNED || THRIFTY ? 4 : 16;
  float line = max(max(blur, FINEST_LINE), scatter * (points < 16 ? 0.8 : 0.3)), around = length(vec2(scatter, line)), sum = 0.0;
  vec2 start = randomPair();
  for (int n = 0; n < points; n++) {
    float outer = (float(n) + 1.0 - start.x) / float(points); // the share of a normal distribution that is further out
    vec2 offset = around * onDisc(vec2(-2.0 * log(outer), start.y + 0.618034 * float(n)));
    vec3 normal = waterNormal(cell, frac + vec3(offset, 0), 0.5 * line);
    vec2 miss = (offset + lever * normal.xy / normal.z) / line;
    sum += exp(-0.5 * dot(miss, miss)) / outer;
  }
  return sum * around * around / (line * line * float(points));
}

// leverOf takes the index on the light's side of the water's surface over that on the spot's, or -1 for a reflection, and the voxels to each.
float leverOf(float eta, float toSpot, float toLight, vec3 dir) {
  return (eta < 0.0 ? 2.0 : -abs(eta - 1.0)) * toSpot * toLight / (toSpot + toLight + 1e-9) / max(abs(dir.z), 0.4);
}
