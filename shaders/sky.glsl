// The light of the sky, for any ray. What only the eye sees is in sky_seen.glsl.

float turnsOf(vec3 dir) { return atan(dir.y, dir.x == 0.0 ? 1e-12 : dir.x) / (2.0 * PI) - frame.sky.turn; }

vec3 tableLight(int table, vec3 dir) {
  float row = 0.5 * float(SKY_ROWS - 1) * (1.0 + sign(dir.z) * sqrt(asin(min(abs(dir.z), 1.0)) * (2.0 / PI)));
  vec2 at = vec2((turnsOf(dir) + 2.0) * float(SKY_COLUMNS), clamp(row, 0.0, float(SKY_ROWS) - 1.001)), f = fract(at);
  int first = table + int(at.y) * SKY_COLUMNS, a = first + (int(at.x) & SKY_COLUMNS - 1), b = first + (int(at.x) + 1 & SKY_COLUMNS - 1);
  return mix(mix(frame.skyTables[a].rgb, frame.skyTables[b].rgb, f.x), mix(frame.skyTables[a + SKY_COLUMNS].rgb, frame.skyTables[b + SKY_COLUMNS].rgb, f.x), f.y);
}

// skyLight is a flat world's radiance from a direction, without the sun's disc, which is sampled directly.
vec3 skyLight(vec3 dir) { return SKY_LIT ? tableLight(LIGHTING_TABLE, dir) : vec3(0); }

#include "sky_clouds.glsl"
#include "globe_air.glsl"
#include "globe_clouds.glsl"
#include "sky_seen.glsl"

// skyLightAt is the same in any world, for a ray that starts in a cell.
vec3 skyLightAt(ivec3 cell, vec3 dir) { return ROUND && SKY_LIT ? globeSkyLight(offsetOf(cell, vec3(0.5)), dir) : skyLight(dir); }

vec3 globeSunLight(vec3 p) { return SKY_LIT ? beamAt(vec4(upAt(p), heightAt(p))) * (CLOUDY ? globeCloudShadow(p) : 1.0) : vec3(0); }

// cloudShadowAt is the share of direct light that the clouds leave at a cell.
float cloudShadowAt(ivec3 cell) { return !CLOUDY ? 1.0 : ROUND ? globeCloudShadow(offsetOf(cell, vec3(0))) : cloudShadow(vec3(cell)); }

// snowShare is the share of what falls that is snow, at a height that altitudeOf gives.
float snowShare(float height) { return 1.0 - smoothstep(-1.0, 1.0, frame.sky.weather.warmth - frame.sky.weather.cooling * height); }

// sunLightAt is the irradiance of the sun or the moon at a cell, under the clouds.
vec3 sunLightAt(ivec3 cell) { return ROUND ? globeSunLight(offsetOf(cell, vec3(0.5))) : frame.sky.sunLight * cloudShadowAt(cell); }
