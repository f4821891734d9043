// Generated from feature/feature.go by `go test ./shaders/feature -update`. Do not edit.
const bool BURIED = (FEATURES & 1u << 0) != 0u; // the eye's rays may start inside rock
const bool CUT = (FEATURES & 1u << 1) != 0u;
const bool XRAY = (FEATURES & 1u << 2) != 0u;
const bool LIGHTS = (FEATURES & 1u << 3) != 0u; // the light tree may have glowing faces or lamps
const bool LAMPS = (FEATURES & 1u << 4) != 0u; // placed ones
const bool SUN = (FEATURES & 1u << 5) != 0u;
const bool HEADLAMP = (FEATURES & 1u << 6) != 0u;
const bool SHINE = (FEATURES & 1u << 7) != 0u; // some material is not plain Lambertian
const bool GLASS = (FEATURES & 1u << 8) != 0u; // some material lets light through
const bool COARSE_SHADOWS = (FEATURES & 1u << 9) != 0u;
const bool SPARSE = (FEATURES & 1u << 10) != 0u; // not every pixel is lit
const bool CACHED = (FEATURES & 1u << 11) != 0u; // paths may end in the cache
const bool DENOISED = (FEATURES & 1u << 12) != 0u;
const bool MOVED = (FEATURES & 1u << 13) != 0u; // the history was taken from another place, or at another size
const bool SUSPECT = (FEATURES & 1u << 14) != 0u; // the history may show what is no longer there
const bool UPSCALED = (FEATURES & 1u << 15) != 0u;
const bool DEBUG = (FEATURES & 1u << 16) != 0u; // the view is not the lit one
const bool CURSOR = (FEATURES & 1u << 17) != 0u;
const bool AIDS = (FEATURES & 1u << 18) != 0u; // marks, selection, grid, sections and the work light
const bool MARKED = (FEATURES & 1u << 19) != 0u;
const bool SHARPENED = (FEATURES & 1u << 20) != 0u;
const bool THRIFTY = (FEATURES & 1u << 21) != 0u; // arithmetic is dear on this device, so fewer lights are weighed
const bool CONTOUR = (FEATURES & 1u << 22) != 0u;
const bool BEVEL = (FEATURES & 1u << 23) != 0u;
const bool VARIED = (FEATURES & 1u << 24) != 0u;
const bool TUFTS = (FEATURES & 1u << 25) != 0u;
const bool TEXTURED = (FEATURES & 1u << 26) != 0u;
const bool BLENDED = (FEATURES & 1u << 27) != 0u;
const bool STYLISED = (FEATURES & 1u << 28) != 0u;
const bool WATER = (FEATURES & 1u << 29) != 0u;
const bool LEAVES = (FEATURES & 1u << 30) != 0u; // the sun shines through them
const bool FINEST = (FEATURES & 1u << 31) != 0u; // every chunk has full detail
const bool TONED = (HIGH_FEATURES & 1u << 2) != 0u; // white balance, contrast, saturation, highlights, lift, gamma or gain
const bool TABLED = (HIGH_FEATURES & 1u << 3) != 0u;
const bool BLOOMED = (HIGH_FEATURES & 1u << 4) != 0u;
const bool VIGNETTED = (HIGH_FEATURES & 1u << 5) != 0u;
const bool RODS = (HIGH_FEATURES & 1u << 6) != 0u;
const bool DITHERED = (HIGH_FEATURES & 1u << 7) != 0u;
const bool SCOPED = (HIGH_FEATURES & 1u << 8) != 0u; // false colour, or stripes on what is clipped
const bool LENS_BLUR = (HIGH_FEATURES & 1u << 9) != 0u; // depth of field, from the finished picture
const bool THIN_LENS = (HIGH_FEATURES & 1u << 10) != 0u; // and from rays that start all over the aperture
const bool SKY_LIT = (HIGH_FEATURES & 1u << 11) != 0u; // there is a sun or a sky, and so there are tables
const bool PANORAMIC = (HIGH_FEATURES & 1u << 12) != 0u;
const bool STARRY = (HIGH_FEATURES & 1u << 13) != 0u; // the night has stars or a moon
const bool CLOUDY = (HIGH_FEATURES & 1u << 14) != 0u;
const bool FOG_LAYERS = (HIGH_FEATURES & 1u << 15) != 0u;
const bool FOG_VOLUMES = (HIGH_FEATURES & 1u << 16) != 0u;
const bool HAZY = (HIGH_FEATURES & 1u << 17) != 0u; // aerial perspective, or the veil of rain
const bool RAINY = (HIGH_FEATURES & 1u << 18) != 0u; // or snow
const bool ALL_ROUND = (HIGH_FEATURES & 1u << 19) != 0u; // the picture is equirectangular
const bool AREAS = (HIGH_FEATURES & 1u << 20) != 0u; // some of the lamps are rectangles or discs
const bool THINNED = (HIGH_FEATURES & 1u << 21) != 0u; // it is sparse only where its history is good
const bool FLEXIBLE = (HIGH_FEATURES & 1u << 22) != 0u; // it takes some features from its push constants
const bool GROUNDED = (HIGH_FEATURES & 1u << 23) != 0u; // there is an endless ground
const bool BACKDROP = (HIGH_FEATURES & 1u << 24) != 0u; // what is behind the world is a backdrop, or nothing
const bool OPTICS = (HIGH_FEATURES & 1u << 25) != 0u; // some clear material is frosted or has an interior
const bool SUBSURFACE = (HIGH_FEATURES & 1u << 26) != 0u; // some material is like wax
const bool CAUSTICS = (HIGH_FEATURES & 1u << 27) != 0u; // light is followed through what is polished
const bool CURRENTS = (HIGH_FEATURES & 1u << 28) != 0u; // some water runs
const bool WINDY = (HIGH_FEATURES & 1u << 29) != 0u; // the wind sways plants and raises waves
const bool DISTANT = (HIGH_FEATURES & 1u << 30) != 0u; // the world goes on beyond the near window
const bool ROUND = (HIGH_FEATURES & 1u << 31) != 0u; // it is a globe, so up is away from its centre
