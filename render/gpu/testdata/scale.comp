#version 450
// Rebuild with: glslc -O scale.comp -o scale.comp.spv
layout(local_size_x = 64) in;
layout(constant_id = 0) const uint FACTOR = 1;
layout(push_constant) uniform Push { uint addend; };
layout(binding = 0) readonly buffer Source { uint source[]; };
layout(binding = 1) writeonly buffer Result { uint result[]; };

void main() {
	uint i = gl_GlobalInvocationID.x;
	result[i] = source[i] * FACTOR + addend;
}
