// The ground, the backdrop, and what the look says of caustics and glow. render/studio.go has the same layout.
struct StudioParams {
  vec3 level;  int groundTop;     // the radiance of the ground in the open, which the backdrop's colour takes the place of; the ground's height
  vec3 top;    float groundIndex; // the backdrop's colours, in the display's linear light; the refractive index of the ground's polish
  vec3 bottom; float groundAlpha; // and the frosting of that
  uint groundBlends;              // it is a part of the backdrop
  uint showsBackdrop;             // else what is behind the world is only measured, for a matte
  uint standingMirrors;           // something polished is not water, and so its upright faces count
  float core;                     // of what glows
};
