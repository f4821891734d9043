// What a kernel is specialised for, so that what is off is compiled out.
layout(constant_id = 2) const uint FEATURES = 0u;
layout(constant_id = 3) const uint HIGH_FEATURES = 0u; // bits 32 to 63

#include "feature_bits.glsl"

// With no GPU a kernel takes seconds to compile, and a branch costs little. So there, one that defines MAY_BE_FLEXIBLE
// serves every kind of sample. render/variants.go has the same features in the same order.
#ifdef MAY_BE_FLEXIBLE
const bool FIXED_SPARSE = SPARSE, FIXED_THINNED = THINNED, FIXED_CACHED = CACHED, FIXED_DENOISED = DENOISED, FIXED_THRIFTY = THRIFTY, FIXED_CAUSTICS = CAUSTICS;
#define SWITCHED(bit, always) (FLEXIBLE ? (push.switches & 1u << bit) != 0u : always)
#define SPARSE SWITCHED(0, FIXED_SPARSE)
#define THINNED SWITCHED(1, FIXED_THINNED)
#define CACHED SWITCHED(2, FIXED_CACHED)
#define DENOISED SWITCHED(3, FIXED_DENOISED)
#define THRIFTY SWITCHED(4, FIXED_THRIFTY)
#define CAUSTICS SWITCHED(5, FIXED_CAUSTICS)
#endif

const bool SHADED = CONTOUR || BEVEL || TEXTURED || ROUND; // a spot's normal may not be its face's
const bool MEDIA = GLASS || LEAVES;                        // a walk may be inside a material
