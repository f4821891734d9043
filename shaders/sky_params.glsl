// The sun, the sky and the weather. render/sky.go has the same layouts.

const bool FOG = FOG_LAYERS || FOG_VOLUMES;

const uint FOG_BOX = 1u << 24;

// Lengths are voxels of the window.
struct FogVolume {
  vec3 centre;    float density;
  vec3 perRadius; uint colour; // the roots of its albedo, a byte each, and FOG_BOX
};

struct AirParams {
  vec4 layers[2]; // the density, the height that it starts to thin at, and the rate of that
  vec3 colour; float forward;
  vec3 haze;   uint volumeCount;
  FogVolume volumes[16];
};

struct WeatherParams {
  vec3 from;  float amount;            // the way back up the rain; how wet or white open ground gets
  vec3 eye;   float perVoxel;          // in the grid that drops hang in
  vec2 slant; float drops; float veil; // the share of cells that hold one; the extinction
  float warmth, cooling;               // degrees above sleet at the window's floor, and lost with each voxel up
  uvec2 unused;
};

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
  WeatherParams weather;
  AirParams air;
};

// render/internal/sky makes the two tables and the words that follow them: the clouds' shapes, and then a panorama.
const int SKY_COLUMNS = 64, SKY_ROWS = 65;
const int LIGHTING_TABLE = 0, CLEAR_TABLE = SKY_COLUMNS * SKY_ROWS;
const int BILLOWS_AT = 256 * 256, PANORAMA_AT = BILLOWS_AT + 32 * 32 * 32;
