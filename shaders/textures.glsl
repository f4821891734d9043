// The look's texture, laid on along each axis. render/textures.go writes it. The including kernel defines TEXTURES_BINDING.

// Each texel is the colour's square root with the height, and then the normal's two slopes. Each smaller copy follows the last.
layout(std430, binding = TEXTURES_BINDING) readonly buffer Textures { uvec2 textureTexels[]; };

struct Pattern {
  vec3 colour; // what the material's is multiplied by
  float height;
  vec3 tilt;   // what is added to the normal
};

// patternAlong projects along one face's axis. Seen from outside, the picture is upright on walls and never mirrored.
Pattern patternAlong(uint face, vec3 at, float footprint) {
  float side = (face & 1u) == 0u ? 1.0 : -1.0;
  vec3 right = face < 2u ? vec3(0, side, 0) : face < 4u ? vec3(-side, 0, 0) : vec3(1, 0, 0), up = face < 4u ? vec3(0, 0, 1) : vec3(0, side, 0);
  int whole = frame.finish.textureSide, level = min(int(log2(max(footprint * float(whole) / float(frame.finish.texturePeriod), 1.0))), findMSB(whole));
  int size = whole >> level, start = (whole * whole - size * size) / 3 * 4;
  vec2 uv = vec2(dot(at, right), -dot(at, up)) * (float(size) / float(frame.finish.texturePeriod)) - 0.5;
  vec4 colour = vec4(0);
  vec2 slopes = vec2(0);
  for (int n = 0; n < 4; n++) {
    ivec2 tap = ivec2(floor(uv)) + ivec2(n & 1, n >> 1);
    vec2 near = 1.0 - abs(vec2(tap) - uv);
    uvec2 texel = textureTexels[start + (tap.y & size - 1) * size + (tap.x & size - 1)];
    colour += unpackUnorm4x8(texel.x) * near.x * near.y;
    slopes += unpackHalf2x16(texel.y) * near.x * near.y;
  }
  // Mid-grey leaves a material's colour as it is.
  return Pattern(4.0 * colour.rgb * colour.rgb, colour.a, right * slopes.x + up * slopes.y * frame.finish.greenSign);
}

vec3 onTexture(ivec3 cell, vec3 frac) { return vec3((cell + frame.finish.textureShift) % frame.finish.texturePeriod) + frac; }

Pattern patternAt(vec3 at, vec3 normal, float footprint) {
  vec3 shares = max(abs(normal) - 0.3, 0.0);
  shares *= shares * shares;
  shares /= shares.x + shares.y + shares.z;
  Pattern sum = Pattern(vec3(0), 0.0, vec3(0));
  for (uint axis = 0u; axis < 3u; axis++) {
    if (shares[axis] == 0.0) continue;
    Pattern p = patternAlong(axis << 1 | uint(normal[axis] < 0.0), at, footprint);
    sum = Pattern(sum.colour + p.colour * shares[axis], sum.height + p.height * shares[axis], sum.tilt + p.tilt * shares[axis]);
  }
  return sum;
}
