// A Surface is what a ray found, as the hit buffer stores it. render/probe.go reads the same layout.

const uint SKY = 0u;     // nothing
const uint SOLID = 1u;
const uint UNKNOWN = 2u; // a chunk that has not arrived, or rock all round the eye
const uint SECTION = 3u; // rock where the cutaway slices it, which no light reaches; in an X-ray, the land

struct Surface {
  ivec3 cell;
  uint material;
  float distance;
  uint face;  // twice the axis, plus 1 if the normal points down it
  uint kind;
  uint level; // of detail
  uint steps; // that the walk took; for an X-ray, the voxels of rock that it crossed
  bool rounded; // it is a point of the contour, which has a normal of its own instead of steps
  vec3 normal;
};

uvec4 packSurface(Surface s) {
  return uvec4(packCell(s.cell, s.material), floatBitsToUint(s.distance), s.face | s.kind << 3 | s.level << 5 | uint(s.rounded) << 8 | (s.rounded ? packNormal(s.normal, 11u) : s.steps) << 9);
}

Surface unpackSurface(uvec4 p) {
  return Surface(unpackCell(p.xy), p.y >> 16, uintBitsToFloat(p.z), p.w & 7u, p.w >> 3 & 3u, p.w >> 5 & 7u, p.w >> 9,
                 CONTOUR && (p.w & 256u) != 0u, CONTOUR ? unpackNormal(p.w >> 9, 11u) : vec3(0));
}

// A hit beyond the near window has no cell. It is UNKNOWN to most passes, at the distance that the air is to take it for.
// Its first two words are what lighting it needs: the distance to its cell, and its level, shell, whether its light may ask for chunks, and material.
const uint FAR_HIT = 1u << 8 | UNKNOWN << 3, FAR_HIT_BITS = 1u << 8 | 3u << 3, FAR_ASKS = 1u << 10;

uvec4 packFarHit(Surface s, float distance, uint shell, bool asks) {
  return uvec4(floatBitsToUint(s.distance), s.level | shell << 8 | (asks ? FAR_ASKS : 0u) | s.material << 16, floatBitsToUint(distance), s.face | FAR_HIT | 7u << 5 | packNormal(s.normal, 11u) << 9);
}

bool isFarHit(uvec4 p) { return DISTANT && (p.w & FAR_HIT_BITS) == FAR_HIT; }
uint shellOf(uvec4 p) { return p.y >> 8 & 3u; }
Surface unpackFarHit(uvec4 p) { return Surface(ivec3(0), p.y >> 16, uintBitsToFloat(p.x), p.w & 7u, SOLID, p.y & 255u, 0u, true, unpackNormal(p.w >> 9, 11u)); }

ivec3 axisOf(uint face) { return ivec3(equal(uvec3(face >> 1), uvec3(0, 1, 2))); }
ivec3 normalOf(uint face) { return axisOf(face) * (1 - 2 * int(face & 1u)); }

uint dominantFace(vec3 normal) {
  vec3 size = abs(normal);
  uint axis = size.x >= max(size.y, size.z) ? 0u : size.y >= size.z ? 1u : 2u;
  return axis << 1 | uint(normal[axis] < 0.0);
}

// planeOf is the cell's coordinate along its face's axis.
int planeOf(Surface s) { return s.face < 2u ? s.cell.x : s.face < 4u ? s.cell.y : s.cell.z; }

// stepThrough takes a ray that is on a face into the cell on its other side.
void stepThrough(inout Ray ray, ivec3 cell, uint face) {
  ray.cell = cell;
  ray.frac = mix(ray.frac, 1.0 - ray.frac, bvec3(axisOf(face)));
}

// comeTo moves a ray onto a face, in the cell in front. A point of the contour stays in its own cell.
void comeTo(inout Ray ray, Surface s) {
  vec3 within = clamp(vec3(ray.cell - s.cell) + ray.frac + ray.dir * s.distance, 0.0, 1.0);
  bool onFace = !(CONTOUR && s.rounded);
  ray.frac = onFace ? mix(within, vec3(s.face & 1u), bvec3(axisOf(s.face))) : within;
  ray.cell = onFace ? clamp(s.cell + normalOf(s.face), 0, 0xffff) : s.cell;
}
