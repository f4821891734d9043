// The light of what lies beyond the near window, in a flat world or a round one. Points are voxels from the eye. It needs sky.glsl.
// The air before it is left to the air's passes, as it is for any surface.

// sunAt is the irradiance along frame.sky.sunDir, after the air, the globe's own shadow and the clouds.
vec3 sunAt(vec3 p) { return ROUND ? globeSunLight(p) : frame.sky.sunLight * (CLOUDY ? cloudShadow(vec3(push.eyeCell) + p) : 1.0); }

// skyAt is the radiance that lights a point from a direction.
vec3 skyAt(vec3 p, vec3 dir) { return ROUND && SKY_LIT ? globeSkyLight(p, dir) : skyLight(dir); }

// seaAlong is the distance from a point to the sphere of a globe's sea, or 0.
float seaAlong(vec3 from, vec3 dir) { return ROUND ? toLevel(lineFrom(from, dir), 0.0) : 0.0; }
