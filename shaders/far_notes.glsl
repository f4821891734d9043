// A pixel with no spot has no use for its texel's light, so the surface pass leaves a note there for the far_light and globe_sky passes, which clear it.
// For a far hit that is the hit's first two words and 0. For a leg that ended in the sky it is the light that was added for that, its direction, and
// the share of light that comes from there. On a globe no light has been added yet, and one of these stands in its place.
const uint OWED_IN_MIRROR = ~0u, OWED_IN_VIEW = ~1u;

const uint NO_NOTE = 0u, FAR_IN_VIEW = 1u, SKY_IN_MIRROR = 2u, SKY_IN_VIEW = 3u;

uint noteOf(uvec4 texel) { return hasFace(texel.w) || texel.xyz == uvec3(0) ? NO_NOTE : texel.z == 0u ? FAR_IN_VIEW : texel.x == OWED_IN_VIEW ? SKY_IN_VIEW : SKY_IN_MIRROR; }

// Those passes have a thread for each square that the near picture lights one pixel of.
ivec2 inSquare(int n) { return thisPixel() * push.sparse + ivec2(n % push.sparse, n / push.sparse); }

// inTurn numbers the pixels of a square so that each comes last in its turn.
int inTurn(int n) { return int((uint(n) + push.seed) % uint(push.sparse * push.sparse)); }
