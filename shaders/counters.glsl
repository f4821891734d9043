// What the passes that light a picture tell each other.

// The skyline is the outline of the far land as the sun sees it. Its columns are closest at the eye, and reach past the near window's corners.
const int SKYLINE_COLUMNS = 256;
const float SKYLINE_REACH = 64000.0; // voxels

layout(std430, binding = 9) buffer Counters {
  uint queued;     // paths that the follow pass has to finish
  uint raysWalked; // by one thread in 64
  uint skyward[3]; // of those threads, the ones whose pixel shows the sky, in three samples by turns
  uint unused;
  vec2 skyline[SKYLINE_COLUMNS]; // its height over the eye across the sun's rays, and half the width of its penumbra, in voxels
};

// pastSkyline returns the share of the sun that the land beyond the near window leaves at a cell.
float pastSkyline(ivec3 cell) {
  if (frame.hasSkyline == 0u) return 1.0;
  vec3 p = vec3(cell - push.eyeCell);
  float aside = dot(p, frame.sunAcross) / SKYLINE_REACH, at = (0.5 + 0.5 * sign(aside) * sqrt(min(abs(aside), 0.999))) * float(SKYLINE_COLUMNS - 1);
  vec2 line = mix(skyline[int(at)], skyline[int(at) + 1], fract(at));
  return smoothstep(-line.y, line.y, dot(p, cross(frame.sunAcross, frame.sky.sunDir)) - line.x);
}
