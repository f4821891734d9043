#version 460
// Copies the picture, so that the resolve pass can read it anywhere while it writes the next.
#include "frame.glsl"

layout(std430, binding = 1) readonly buffer Picture { vec4 picture[]; };
layout(std430, binding = 2) writeonly buffer Kept { vec4 kept[]; };

void main() {
  if (inPicture(thisPixel())) kept[indexOf(thisPixel())] = picture[indexOf(thisPixel())];
}
