// Which pixels are lit in a frame. A sparse picture lights one in each square, in turn. A moving picture with a good history is
// thinned: it is sparse in squares of four, but a tile lights all four while much of it is new. The including kernel defines NEWS_BINDING.

// The pixels of each tile that had little history, in three samples by turns: the last, this one, and the next, which is being cleared.
layout(std430, binding = NEWS_BINDING) buffer News { uint news[]; };

// The bits of a tile's news that count its pixels. The next four are for stirred.glsl, and the last eight for shelter.glsl.
const int NEWS_BITS = 16;

// Pixels. A tile is the squares of one workgroup.
const int TILE = 16;

// Pixels of a tile. Leaves and grass always have many that are new, but in sunlight that does no harm.
const uint MUCH_NEW = SUN ? 160u : 56u;

int newsOf(ivec2 pixel, uint seed) { return (pixel.y / TILE * ((push.traced.x + TILE - 1) / TILE) + pixel.x / TILE) * 3 + int(seed % 3u); }

// roundsAt returns how many pixels of a square get direct light, and how many bounce light. render/thin.go has the most.
// What was new in the last frame stands for what is now, since an edge uncovers much the same place in both.
ivec2 roundsAt(ivec2 pixel) {
  if (!THINNED) return ivec2(1);
  return (news[newsOf(pixel, push.seed + 2u)] & (1u << NEWS_BITS) - 1u) >= MUCH_NEW ? ivec2(4, 2) : ivec2(1);
}

// A thinned pass has a layer of workgroups for each round. Those that few tiles need start first, so that they do not finish last.
int thisRound() { return THINNED ? int(gl_NumWorkGroups.z - 1u - gl_WorkGroupID.z) : 0; }

int squareSide() { return THINNED ? 2 : SPARSE ? push.sparse : 1; }

// litPixel returns the pixel of a square that a round lights. The second is diagonally across from the first, and may be outside the picture.
ivec2 litPixel(ivec2 square, int round) {
  if (!SPARSE) return square;
  int side = squareSide(), turn = int((push.seed + uint(square.x * 3 + square.y * 5)) % uint(side * side));
  ivec2 first = min(square * side + ivec2(turn / side, (turn + turn / side) % side), ivec2(push.width, push.height) - 1);
  return first ^ ivec2((round ^ round >> 1) & 1, round & 1);
}

// roundOf is the inverse. It is 4 for a pixel that no round lights.
int roundOf(ivec2 pixel) {
  ivec2 apart = pixel ^ litPixel(pixel / squareSide(), 0);
  return THINNED ? (apart.x ^ apart.y) << 1 | apart.y : apart == ivec2(0) ? 0 : 4;
}
