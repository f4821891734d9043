// How a surface shares out the light that meets it. The shares never sum to more than 1.

// Up to this roughness a surface is a mirror. It is just above MagicaVoxel's default.
const float POLISHED = 0.12;

struct Lobes {
  vec3 diffuse, glossy; // the rough ones, which are lit directly
  vec3 mirror, through;
  float alpha;          // GGX's width; of mirror and through, it is their frosting. Water has none
  float eta;            // the index beyond the surface over the index before it
};

// fresnel is the share that a dielectric reflects.
float fresnel(float cosine, float eta) {
  float beyond = eta * eta - 1.0 + cosine * cosine;
  if (beyond <= 0.0 || eta == 1.0) return float(eta != 1.0);
  beyond = sqrt(beyond);
  float s = (cosine - beyond) / (cosine + beyond), p = (eta * eta * cosine - beyond) / (eta * eta * cosine + beyond);
  return 0.5 * (s * s + p * p);
}

float indexOfMedium(uint medium) { return GLASS && medium != 0u ? materials[medium].ior : 1.0; }

// Glass takes half of its tint on the way in and half on the way out, so a pane has its colour at any thickness.
vec3 halfTint(uint id) { return isWater(id) || OPTICS && (materials[id].traits & TRAIT_VAPOUR) != 0u ? vec3(1) : sqrt(materials[id].colour); }

// ggxKept is the share of the light that a white glossy lobe gives back at its first bounce among the facets. It is a fit, good to 2%.
float ggxKept(float cosine, float alpha) {
  float t = alpha / (alpha + cosine), squared = cosine * cosine;
  return 1.0 + 0.6649 * alpha * cosine - t * (0.2095 + t * (0.2165 + squared * (5.0464 - 0.3721 * alpha * alpha * alpha) + t * (alpha * (0.1331 + 2.5615 * cosine - 1.9475 * squared) - 0.504)));
}

// lobesOf describes the face between a medium and a material, either of which may be air.
Lobes lobesOf(uint id, uint medium, float cosine) {
  Lobes l = Lobes(materials[id].colour, vec3(0), vec3(0), vec3(0), 0.0, 1.0);
  if (isWater(medium)) l.diffuse = wet(l.diffuse, 1.0);
  bool leaving = GLASS && id == 0u;
  uint packed = SHINE ? materials[leaving ? medium : id].finish : 0u;
  if (packed == 0u) return l;
  vec4 finish = unpackUnorm4x8(packed);
  l.alpha = finish.y > POLISHED ? finish.y * finish.y : 0.0;
  l.eta = (leaving ? 1.0 : materials[id].ior) / indexOfMedium(medium);
  float reflected = fresnel(cosine, l.eta);
  if (leaving) return Lobes(vec3(0), vec3(0), vec3(reflected), (1.0 - reflected) * halfTint(medium), l.alpha, l.eta);

  float clear = GLASS ? (1.0 - finish.x) * finish.z : 0.0, opaque = 1.0 - finish.x - clear;
  float graze = (1.0 - cosine) / (1.0 + 0.75 * l.alpha); // the facets that show of a rough surface are met more squarely than it is
  vec3 metal = mix(l.diffuse, vec3(1), graze * graze * graze * graze * graze);
  // What rough metal reflects more than once is tinted again, and goes all ways (Kulla and Conty, 2017).
  float kept = l.alpha > 0.0 ? min(ggxKept(cosine, l.alpha), 1.0) : 1.0;
  vec3 shine = finish.x * metal * kept + (clear + opaque * finish.w) * reflected;
  l.diffuse *= max(opaque, 0.0) * (1.0 - finish.w * reflected) + finish.x * metal * (1.0 - kept);
  l.through = clear * (1.0 - reflected) * halfTint(id);
  if (l.alpha == 0.0) {
    l.mirror = shine;
  } else {
    l.glossy = shine;
  }
  return l;
}

vec3 allOf(Lobes l) { return l.diffuse + l.glossy + l.mirror + l.through; }

// isFrosted reports whether a face scatters what it lets through.
bool isFrosted(Lobes l) { return OPTICS && l.alpha > 0.0 && l.eta != 1.0 && l.mirror + l.through != vec3(0); }

// bends reports whether a material refracts an image, as polished glass does. A globe's water is left out, as the caustic pass knows only faces that lie along an axis.
bool bends(uint id) { return isClear(id) && !(ROUND && isWater(id)) && materials[id].ior != 1.0 && unpackUnorm4x8(materials[id].finish).y <= POLISHED; }

// shareThrough is the through of lobesOf alone, for a shadow ray that enters glass.
vec3 shareThrough(uint id, uint medium, float cosine) {
  vec4 finish = unpackUnorm4x8(materials[id].finish);
  return (1.0 - finish.x) * finish.z * (1.0 - fresnel(cosine, materials[id].ior / indexOfMedium(medium))) * halfTint(id);
}

float smithLambda(float cosine, float alpha) { return 0.5 * (sqrt(1.0 + alpha * alpha * (1.0 / max(cosine * cosine, 1e-8) - 1.0)) - 1.0); }

// facetDensity is GGX's, at a cosine from the normal.
float facetDensity(float cosine, float alpha) {
  float spread = max(1.0 - cosine * cosine, 0.0) + cosine * cosine * alpha * alpha;
  return alpha * alpha / (PI * spread * spread);
}

// ggx is a white glossy lobe, times the cosine towards the light. It is scaled to lose nothing.
float ggx(vec3 normal, vec3 toEye, vec3 toLight, float alpha) {
  float halfway = dot(normal, normalize(toEye + toLight)), seen = max(dot(normal, toEye), 1e-4);
  return facetDensity(halfway, alpha) / (4.0 * seen * ggxKept(seen, alpha) * (1.0 + smithLambda(seen, alpha) + smithLambda(dot(normal, toLight), alpha)));
}

// facetSeen picks a microfacet by how much of it the eye sees (Dupuy and Benyoub, 2023).
vec3 facetSeen(vec3 normal, vec3 toEye, float alpha, vec2 u) {
  mat3 basis = basisOf(normal);
  vec3 stretch = vec3(alpha, alpha, 1), eye = normalize(toEye * basis * stretch);
  float z = (1.0 - u.x) * (1.0 + eye.z) - eye.z;
  return basis * normalize((vec3(onDisc(vec2(max(1.0 - z * z, 0.0), u.y)), z) + eye) * stretch);
}

// chanceOfReflection is the density of the directions that facetSeen reflects the eye into.
float chanceOfReflection(vec3 normal, vec3 toEye, vec3 toLight, float alpha) {
  float seen = max(dot(normal, toEye), 1e-4);
  return facetDensity(dot(normal, normalize(toEye + toLight)), alpha) / (4.0 * seen * (1.0 + smithLambda(seen, alpha)));
}

// lobeReach is how many times further than a diffuse lobe a glossy one finds a light better than the tree does.
float lobeReach(float alpha) { return 1.0 / max(alpha, 1e-3); }
