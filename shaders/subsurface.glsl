// Light under the surface of wax wanders at random, and is lit where it comes out. Nothing is lost on the way,
// so the material keeps its colour, and its thin parts shine with the light behind them.

// Each step is this much longer than the last, so that nine walks in ten come out. The others are lit where they went in.
const int MOST_STEPS_UNDER = 24;
const float STRIDING = 1.1;

// Light that comes out so many free ways off has the material's colour. Nearer it is paler, and further it is deeper.
const float USUAL_REACH = 1.5, DEEPENING = 0.35;

bool isWax(uint id) { return SUBSURFACE && interiorOf(id) == UNDER_SURFACE; }

// emerge moves a spot on a material to where its light went in, and returns the tint of the way. It adds what glows inside.
vec3 emerge(inout Spot s, uint id, inout vec3 glow) {
  if (!isWax(id)) return vec3(1);
  float chance = isGlossy(s) ? clamp(strengthOf(s.gloss), 0.15, 0.85) : 0.0;
  bool going = random() >= chance;
  vec3 tint = going ? (1.0 - s.gloss) / (1.0 - chance) : s.gloss / chance;
  s.gloss = vec3(!going);
  Ray ray = Ray(s.cell, s.frac, aboutNormal(-vec3(normalOf(s.face)), randomPair()));
  stepThrough(ray, s.cell - normalOf(s.face), s.face);
  uint medium = id;
  float stride = 1.0;
  for (int n = 0; going && n < MOST_STEPS_UNDER; n++, stride *= STRIDING) {
    float way = stride * freeWay(medium, random());
    Walk w = beginWalk(ray, reciprocal(ray.dir));
    w.medium = medium;
    uint kind = advance(w, way, WANTED_BY_LIGHT, TO_CHANGE);
    Surface next = surfaceOf(w, kind);
    if (next.kind != SOLID || next.distance >= way) {
      moveBy(ray, ray.dir * way);
      ray.dir = scatteredBy(0.0, ray.dir, randomPair());
    } else {
      comeTo(ray, next);
      going = next.material != 0u && !isClear(next.material);
      if (going && !isWax(next.material)) {
        glow += tint * emitted(next.material);
        tint *= materials[next.material].colour;
        ray.dir = aboutNormal(vec3(normalOf(next.face)), randomPair());
      } else {
        stepThrough(ray, next.cell, next.face);
        medium = next.material;
      }
      if (!going) {
        vec3 colour = materials[id].colour;
        float reach = length(vec3(ray.cell - s.cell) + ray.frac - s.frac) * densityOf(id);
        tint *= pow(max(colour / max(greatest(colour), 1e-6), 0.05), vec3(DEEPENING * (min(reach, 6.0) - USUAL_REACH)));
        s.cell = ray.cell, s.frac = ray.frac, s.face = next.face ^ 1u, s.normal = vec3(normalOf(s.face)), s.medium = medium;
      }
    }
  }
  return tint;
}
