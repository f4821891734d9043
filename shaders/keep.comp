#version 460
// Copies the picture, so that the resolve pass can read it anywhere while it writes the next.
#include "frame.glsl"
#define BEHIND_BINDING 3
#define BEHIND_ACCESS
#include "backdrop.glsl"

layout(std430, binding = 1) readonly buffer Picture { vec4 picture[]; };
layout(std430, binding = 2) writeonly buffer Kept { vec4 kept[]; };

void main() {
  if (!inPicture(thisPixel())) return;
  int i = indexOf(thisPixel());
  kept[i] = picture[i];
  if (BACKDROP) behinds[i].kept = behinds[i].mean;
}
