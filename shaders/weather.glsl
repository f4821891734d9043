// Where rain and snow land. It needs walk.glsl and sky.glsl, and the RAINY bit among its stage's features.
#ifndef WEATHER_GLSL
#define WEATHER_GLSL

// underOpenSky follows the rain back up from a point. Glass and leaves give shelter, and so does a chunk that has not arrived.
bool underOpenSky(ivec3 cell, vec3 frac) {
  vec3 dir = frame.sky.weather.from;
  Walk w = beginWalk(Ray(cell, frac, dir), reciprocal(dir));
  return advance(w, FAR, WANTED_BY_LIGHT, TO_SOLID) == SKY;
}

// weatherAt returns how wet a surface is and how much snow covers it, each from 0 to 1.
// The cell is the empty one in front of the surface. It costs one ray.
vec2 weatherAt(ivec3 cell, vec3 normal) {
  float facing = dot(normal, frame.sky.weather.from), snow = RAINY ? snowShare(altitudeOf(vec3(cell))) : 0.0;
  if (!RAINY || facing < -0.01) return vec2(0);
  vec2 cover = frame.sky.weather.amount * vec2((1.0 - snow) * min(0.4 + 1.5 * facing, 1.0), snow * smoothstep(0.3, 0.7, riseOf(normal, cell)));
  return cover != vec2(0) && underOpenSky(cell, vec3(0.5)) ? cover : vec2(0);
}

#endif
