// The sun, the sky and the weather. render/sky.go has the same bits and layouts.

const bool SKY_LIT = (HIGH_FEATURES & 1u << 14) != 0u; // there is a sun or a sky, and so there are tables
const bool PANORAMA = (HIGH_FEATURES & 1u << 15) != 0u;
const bool STARS = (HIGH_FEATURES & 1u << 16) != 0u;
const bool MOON = (HIGH_FEATURES & 1u << 17) != 0u;
const bool CLOUDS = (HIGH_FEATURES & 1u << 18) != 0u;

// Lengths are tiles of the clouds' map.
struct CloudParams {
  vec3 lightDir; float cover;
  vec3 light;    float base;      // voxels, in the window
  vec3 overcast; float thickness; // the radiance under a thick cloud
  vec2 corner;   float perVoxel;  // where the wind has brought the map, at the window's corner
  uint unused;
};

struct SkyParams {
  vec3 sunDir;   float sunRadius;  // the one directional light, which at night is the moon's
  vec3 sunLight; float turn;       // its irradiance; turns from +X to the tables' first column
  vec3 discDir;  float discRadius; // the sun itself
  vec3 disc;     float seconds;    // the clock, from midnight
  vec3 moonDir;  float moonRadius;
  vec3 moon;     float stars;
  vec3 pole;     float panoramaGain;
  vec3 equinox;  uint unused;
  vec3 mean;     uint unused2;     // of the sky's radiance
  vec2 wind;     ivec2 panoramaSize; // metres a second, downwind
  CloudParams clouds;
};

// render/internal/sky makes the two tables and the words that follow them: the clouds' shapes, and then a panorama.
const int SKY_COLUMNS = 64, SKY_ROWS = 65;
const int LIGHTING_TABLE = 0, CLEAR_TABLE = SKY_COLUMNS * SKY_ROWS;
const int BILLOWS_AT = 256 * 256, PANORAMA_AT = BILLOWS_AT + 32 * 32 * 32;
