#version 450
// The interface's pixels. Colours are sRGB-encoded and stay so.

// A software rasteriser pays for every fetch and interpolation, so large areas get a cheaper mode.
const uint TINTED = 0, FLAT = 1, PICTURE = 2;
layout(constant_id = 0) const uint MODE = TINTED;

layout(binding = 0) uniform sampler2D image;

layout(location = 0) in vec2 uv;
layout(location = 1) in vec4 color;
layout(location = 2) flat in vec4 flatColor;
layout(location = 0) out vec4 pixel;

void main() {
	if (MODE == FLAT) pixel = flatColor;
	else if (MODE == PICTURE) pixel = vec4(textureLod(image, uv, 0).rgb, 1);
	else pixel = color * textureLod(image, uv, 0);
}
