// Water is glass that takes its colour from its depth, and not from its surface.

bool isWater(uint id) { return WATER && (materials[id].traits & TRAIT_WATER) != 0u; }

// wet darkens a colour and deepens it, as a film of water does by trapping light for a second bounce.
vec3 wet(vec3 colour, float wetness) { return colour * mix(vec3(1), 0.55 + 0.45 * colour, wetness); }

const int WAVES = 10;

// Voxels after which the ripples repeat.
const int WAVE_PERIOD = 1024;

// rippled tilts the normal of a level surface of water by a sum of waves, each at the speed of its length in deep water.
vec3 rippled(ivec3 cell, vec3 frac, float footprint, float seconds) {
  vec2 at = vec2(cell.xy + frame.origin.xy & WAVE_PERIOD - 1) + frac.xy, slope = vec2(0);
  float metres = 2.6;
  for (int n = 0; n < WAVES; n++, metres *= 0.74) {
    float heading = 0.4 + 2.4 * float(n), voxels = metres / frame.voxelMetres;
    vec2 turns = round(vec2(cos(heading), sin(heading)) * float(WAVE_PERIOD) / voxels) / float(WAVE_PERIOD);
    // Each wave is bent by those before it, which hides their lattice.
    float phase = dot(turns, at) + fract(seconds * sqrt(9.81 / (2.0 * PI * metres)) * 0.5) + 0.12 * (slope.x - slope.y);
    slope += vec2(cos(heading), sin(heading)) * cos(2.0 * PI * phase) * (1.0 - smoothstep(0.15, 0.5, footprint / voxels));
  }
  return normalize(vec3(slope * frame.finish.ripples, 1));
}
