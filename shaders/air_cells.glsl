// Reads the light of the air from its cells. The including kernel defines CELLS_BINDING.

layout(std430, binding = CELLS_BINDING) readonly buffer Cells { AirCell cells[]; };

// airLightAt blends the cells about a pixel that end at its depth.
AirLight airLightAt(ivec2 pixel, Sight sight) {
  ivec2 size = airCells(ivec2(push.width, push.height));
  float depth = airDepth(sight);
  vec2 at = (vec2(pixel) + 0.5) / float(AIR_CELL) - 0.5, open = vec2(0);
  vec4 fog = vec4(0);
  for (int n = 0; n < 9; n++) {
    ivec2 tap = pixel / AIR_CELL + ivec2(n % 3 - 1, n / 3 - 1), inside = clamp(tap, ivec2(0), size - 1);
    int t = inside.y * size.x + inside.x;
    vec2 tent = 1.5 - abs(vec2(tap) - at);
    float weight = tent.x * tent.y * likeness(cells[t].depth, depth);
    fog += vec4(FOG ? unpackShared(cells[t].smoothFog) : vec3(0), 1) * weight;
    if (HAZY) open += unpackUnorm2x16(cells[t].smoothOpen) * weight;
  }
  return AirLight(fog.rgb / fog.a, vec3(0), open / fog.a);
}
