// The live depth of field, in cells of 2 x 2 pixels. Each has a colour and two halves, and there are two planes of them.

layout(std430, binding = LENS_BINDING) LENS_ACCESS buffer Lens { uvec2 lensCells[]; };

ivec2 lensSize() { return ivec2(push.width, push.height) + 1 >> 1; }

int lensIndex(int plane, ivec2 cell) {
  ivec2 size = lensSize();
  cell = clamp(cell, ivec2(0), size - 1);
  return (plane * size.y + cell.y) * size.x + cell.x;
}

// A blur is the light that is spread over a pixel, and the share of its own that stays.
vec4 unpackBlur(uvec2 p) { return vec4(unpackShared(p.x), unpackHalf2x16(p.y).x); }
vec4 blurAt(ivec2 cell) { return unpackBlur(lensCells[lensIndex(0, cell)]); }
vec3 throughLens(vec3 sharp, vec4 blur) { return sharp * blur.a + blur.rgb; }

vec3 focused(vec3 sharp, ivec2 pixel) {
  ivec2 near = pixel >> 1, far = near + (pixel & 1) * 2 - 1;
  return throughLens(sharp, (9.0 * blurAt(near) + 3.0 * (blurAt(ivec2(near.x, far.y)) + blurAt(ivec2(far.x, near.y))) + blurAt(far)) / 16.0);
}
