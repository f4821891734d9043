// A round world, as it is from the eye. Lengths are voxels. render/globe.go has the same layout.
struct GlobeParams {
  vec3 east;      float radius;    // of the sea's level
  vec3 north;     float height;    // of the eye over that
  vec3 up;        float air;       // the climb in which the air thins by e
  vec3 sunGlow;   float thickness; // the irradiance that the air scatters; its column against the Earth's, or 0 if there is none
  vec3 moonGlow;  float dust;      // the same of the moon; the look's haze
  vec3 moonFill;  float lift;      // moonlight that comes as the sky's while the sun has the shadow rays; the gain on what the air adds
  vec3 nightGlow; float aerial;    // the radiance of a moonless sky; the gain on the air before a surface
  float penumbra;                  // the sine over which the globe's own shadow sets in
  float greyed;                    // the share of the air's colour that direct light is spared
  float space;                     // the luminance under which the meter takes a pixel for empty space
  uint painted;                    // the sky is a gradient or a panorama, which stands upright at the eye
  mat3 drift;                      // takes a direction from the centre to where the wind brought its clouds from
  mat3 rainAxes;                   // of the grid that drops hang in
  float cloudBase, cloudDepth;
  float cloudTiles;                // of the clouds' map, in one radius
  int weatherAt;                   // where the map of the weather starts among the sky's words
  float fair;                      // how far a front opens over the eye
};
