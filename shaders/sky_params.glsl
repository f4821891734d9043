// The sun and the sky. render/sky.go has the same layout.
struct SkyParams {
  vec3 sunDir;
  vec3 sunLight; // irradiance
  vec3 zenith;
  vec3 horizon;
};
