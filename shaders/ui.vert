#version 450
// The interface's triangles, from pixels to clip space.

layout(push_constant) uniform Push { vec2 scale, offset; };

layout(location = 0) in vec2 position;
layout(location = 1) in vec2 uvIn;
layout(location = 2) in vec4 colorIn;
layout(location = 0) out vec2 uv;
layout(location = 1) out vec4 color;
layout(location = 2) flat out vec4 flatColor;

void main() {
	uv = uvIn;
	color = flatColor = colorIn;
	gl_Position = vec4(position * scale + offset, 0, 1);
}
