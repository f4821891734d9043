// How surfaces are drawn. render/finish.go has the same layout.
struct FinishParams {
  float softness;      // the share of a contour's normal that comes from the wide fit
  float grain;         // how far each voxel tilts its part of a contour
  float bevel;         // voxels
  uint  bevelsAll;     // every voxel's edges, and not only those of the shape
  float variation;     // of each voxel's colour
  float tuftHeight;    // voxels
  uint  lastTextureRow;
  vec3  skyAmbient;    float occlusionReach; // voxels
  vec3  groundAmbient; float rim;
  vec3  shadowTint;    uint afterShadowTint;
  float blend;         // how far heights move a border between materials
  float waterDepth;    // voxels through which white becomes the water's colour
  float waterScatter;
  float ripples;
  float leafLight;     // the share that one voxel of leaves lets through, at its brightest colour
  float flowSeconds;   // the clock of running water
};
