#version 460
// The debug views of the sky, the air, the clouds and the weather.
#include "frame.glsl"
#include "walk.glsl"
#include "texel.glsl"
#include "sky.glsl"
#include "weather.glsl"
#include "air.glsl"

layout(std430, binding = 7) readonly buffer Hits { uvec4 hits[]; };
layout(std430, binding = 8) writeonly buffer Colours { vec4 colours[]; };

// skyMap is what bounce rays meet in every direction, with +Y in the middle, lines between the quarters, and a ring round the direct light.
vec3 skyMap(ivec2 pixel) {
  vec2 size = vec2(push.width, push.height), angles = ((vec2(pixel) + 0.5) / size - 0.5) * vec2(2.0 * PI, -PI);
  vec3 dir = vec3(sin(angles.x) * cos(angles.y), cos(angles.x) * cos(angles.y), sin(angles.y));
  if (ROUND) dir = mat3(frame.globe.east, frame.globe.north, frame.globe.up) * dir;
  vec3 light = skyLightAt(push.eyeCell, dir);
  if (SUN && abs(distance(dir, frame.sky.sunDir) - 0.06) < 0.012) return vec3(1, 0.5, 0);
  light /= light + 2.0 * luminance(frame.sky.mean) + 1e-9;
  return pixel.x * 4 % push.width < 4 || pixel.y == push.height / 2 ? mix(light, vec3(1), 0.2) : light;
}

void main() {
  ivec2 pixel = thisPixel();
  if (!inPicture(pixel)) return;
  Ray ray = rayThrough(pixel, push.jitter);
  Surface s = unpackSurface(hits[indexOf(pixel)]);
  vec3 normal = vec3(normalOf(s.face)), colour;
  float shading = s.kind == SKY ? 0.0 : flatShading(normal, ray.dir);
  if (frame.view == VIEW_SKY) {
    colour = skyMap(pixel);
  } else if (frame.view == VIEW_AIR) {
    Sightline l = sightline(ray, airReach(s));
    colour = mix(vec3(0.03 * shading), vec3(0, 0.3, 1), HAZY ? opacityOf(hazeDepth(l, airReach(s)).g) : 0.0);
    if (ROUND && HAZY) colour = mix(vec3(0, 0.3, 1), colour, globeHaze(l, airReach(s), 1.0, false).passed.g);
    colour = mix(colour, vec3(1), FOG ? opacityOf(fogDepth(l, airReach(s))) : 0.0);
  } else if (frame.view == VIEW_CLOUDS) {
    colour = mix(vec3(0.05, 0.08, 0.3), vec3(1, 0.8, 0.3), cloudShadowAt(s.cell)) * shading;
    float distance;
    if (CLOUDY && s.kind == SKY) colour = vec3(1.0 - (ROUND ? cloudsAlong(lineFrom(fromEye(ray, 0.0), ray.dir), FAR, distance) : cloudsSeen(ray.dir)).a);
  } else {
    vec2 cover = s.kind == SOLID ? weatherAt(s.cell + normalOf(s.face), normal) : vec2(0);
    colour = mix(mix(vec3(0.4, 0.2, 0), vec3(0, 0.2, 1), cover.x), vec3(1), cover.y) * shading;
  }
  colours[indexOf(pixel)] = BACKDROP && s.kind == SKY ? vec4(0, 0, 0, 1) : vec4(colour, 0);
}
