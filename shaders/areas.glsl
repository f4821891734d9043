// What a mirror shows of the area lights. No shadow ray comes that way, so the eye's own must meet them.
// render/internal/mirror/areas.go describes the list.

// areaAlong returns the radiance of one area where a ray meets it within a reach, and how far that is.
vec3 areaAlong(uint at, Ray ray, float reach, out float distance) {
  uvec4 place = lightTable[at];
  vec4 radiance = uintBitsToFloat(lightTable[at + 1u]), aim = uintBitsToFloat(lightTable[at + 2u]), across = uintBitsToFloat(lightTable[at + 3u]);
  mat3 axes = mat3(across.xyz, cross(aim.xyz, across.xyz), -aim.xyz);
  vec3 middle = (vec3(unpackCell(place.xy) - ray.cell) + unpackFraction(place.z) - ray.frac) * axes, dir = ray.dir * axes;
  float rise = max(dir.z, 1e-6);
  distance = middle.z / rise;
  vec2 on = abs(dir.xy * distance - middle.xy) / vec2(across.w, aim.w);
  bool met = dir.z > 0.0 && middle.z > 0.0 && middle.z - SHADOW_MARGIN < reach * rise && (place.y >> 16 == DISC ? length(on) : max(on.x, on.y)) < 1.0;
  return met ? radiance.rgb * max(1.0 - length(dir.xy) / rise * radiance.w, 0.0) : vec3(0);
}

// areasAlong adds up those that a leg meets within a reach. They cast no shadow, and all are dimmed as much as the nearest.
vec3 areasAlong(Leg leg, float reach) {
  vec3 sum = vec3(0);
  float nearest = reach;
  uvec2 list = lightTable[0].yz;
  for (uint at = list.x; at < list.y;) {
    uvec4 branch = lightTable[at];
    vec3 centre = vec3(unpackCell(branch.xy) - leg.ray.cell) - leg.ray.frac;
    bool near = distance(centre, leg.ray.dir * clamp(dot(centre, leg.ray.dir), 0.0, reach)) < float(branch.y >> 16);
    if (near && branch.w != 0u) {
      float away;
      vec3 light = areaAlong(branch.w & LINK_INDEX, leg.ray, reach, away);
      sum += light, nearest = light != vec3(0) ? min(nearest, away) : nearest;
    }
    at += near ? 1u : branch.z;
  }
  if (sum == vec3(0)) return sum;
  if (GLASS && leg.medium != 0u) return sum * passing(leg.medium, nearest);
  return FOG ? sum * (1.0 - opacityOf(fogDepth(sightline(leg.ray, nearest), nearest))) : sum;
}
