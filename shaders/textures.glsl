// Each material's texture, laid on along each axis. render/textures.go writes them. The including kernel defines TEXTURES_BINDING.

// First comes a row for each material. Then each texel is the colour's square root with the height, and the normal's two slopes.
// Each smaller copy of a texture follows the last.
layout(std430, binding = TEXTURES_BINDING) readonly buffer Textures { uvec2 textureTexels[]; };

struct TextureRow {
  int start;   // texels
  int period;  // voxels, in which it repeats a whole number of times; 0 for a material with none
  int side;    // texels
  int repeats;
  vec3 gain;   // on its colours
  float share; // of its colours
  float bump;
  float green; // -1 for a normal map whose green points down
};

TextureRow textureOf(uint id) {
  uint at = 6u * min(id, frame.finish.lastTextureRow);
  return TextureRow(int(textureTexels[at].x), int(textureTexels[at].y), int(textureTexels[at + 1u].x), int(textureTexels[at + 1u].y),
                    uintBitsToFloat(uvec3(textureTexels[at + 2u], textureTexels[at + 3u].x)), uintBitsToFloat(textureTexels[at + 3u].y),
                    uintBitsToFloat(textureTexels[at + 4u].x), uintBitsToFloat(textureTexels[at + 4u].y));
}

struct Pattern {
  vec3 colour; // what the material's is multiplied by
  float height;
  vec3 tilt;   // what is added to the normal
};

// onTexture returns a point in widths of the texture.
vec3 onTexture(TextureRow t, ivec3 cell, vec3 frac) {
  cell += frame.origin;
  ivec3 below = cell >> 31, within = (cell ^ below) % t.period; // GLSL does not define the remainder of a negative number
  return (vec3((within ^ below) + (t.period & below)) + frac) * (float(t.repeats) / float(t.period));
}

// patternAlong projects along one face's axis. Seen from outside, the picture is upright on walls and never mirrored.
Pattern patternAlong(TextureRow t, uint face, vec3 at, float footprint) {
  float side = (face & 1u) == 0u ? 1.0 : -1.0;
  vec3 right = face < 2u ? vec3(0, side, 0) : face < 4u ? vec3(-side, 0, 0) : vec3(1, 0, 0), up = face < 4u ? vec3(0, 0, 1) : vec3(0, side, 0);
  int level = min(int(log2(max(footprint * float(t.side * t.repeats) / float(t.period), 1.0))), findMSB(t.side));
  int size = t.side >> level, start = t.start + (t.side * t.side - size * size) / 3 * 4;
  vec2 uv = vec2(dot(at, right), -dot(at, up)) * float(size) - 0.5;
  vec4 colour = vec4(0);
  vec2 slopes = vec2(0);
  for (int n = 0; n < 4; n++) {
    ivec2 tap = ivec2(floor(uv)) + ivec2(n & 1, n >> 1);
    vec2 near = 1.0 - abs(vec2(tap) - uv);
    uvec2 texel = textureTexels[start + (tap.y & size - 1) * size + (tap.x & size - 1)];
    colour += unpackUnorm4x8(texel.x) * near.x * near.y;
    slopes += unpackHalf2x16(texel.y) * near.x * near.y;
  }
  return Pattern(t.gain * colour.rgb * colour.rgb, colour.a, right * slopes.x + up * slopes.y * t.green);
}

Pattern patternAt(TextureRow t, vec3 at, vec3 normal, float footprint) {
  vec3 shares = max(abs(normal) - 0.3, 0.0);
  shares *= shares * shares;
  shares /= shares.x + shares.y + shares.z;
  Pattern sum = Pattern(vec3(0), 0.0, vec3(0));
  for (uint axis = 0u; axis < 3u; axis++) {
    if (shares[axis] == 0.0) continue;
    Pattern p = patternAlong(t, axis << 1 | uint(normal[axis] < 0.0), at, footprint);
    sum = Pattern(sum.colour + p.colour * shares[axis], sum.height + p.height * shares[axis], sum.tilt + p.tilt * shares[axis]);
  }
  return sum;
}
