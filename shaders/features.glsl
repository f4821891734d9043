// What a kernel is specialised for, so that what is off is compiled out.
layout(constant_id = 2) const uint FEATURES = 0u;
layout(constant_id = 3) const uint HIGH_FEATURES = 0u; // bits 32 to 63

#include "feature_bits.glsl"

const bool SHADED = CONTOUR || BEVEL || TEXTURED; // a spot's normal may not be its face's
const bool MEDIA = GLASS || LEAVES;               // a walk may be inside a material
