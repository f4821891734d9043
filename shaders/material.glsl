// The material table. The including kernel defines MATERIALS_BINDING.

// Linear colour, and the multiple of it that is emitted. Entry 0 is the look of rock that has not arrived.
layout(std430, binding = MATERIALS_BINDING) readonly buffer Materials { vec4 materials[]; };

vec3 emitted(vec4 material) { return material.rgb * material.a; }
