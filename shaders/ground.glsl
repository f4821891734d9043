// The endless ground is a plane that only rays from above meet. It has no voxels, and the last entry of the material table.

// onGround returns the ground if a ray meets that first, and else what it has met. Glass that stands on the ground touches it.
Surface onGround(Ray ray, Surface s) {
  float height = float(ray.cell.z - frame.studio.groundTop) + ray.frac.z, distance = height / max(-ray.dir.z, 1e-9);
  if (!GROUNDED || height < 0.0 || ray.dir.z >= 0.0 || distance > (s.kind == SKY ? 1e6 : s.distance * 1.00001 + 1e-4)) return s;
  ivec2 cell = ray.cell.xy + ivec2(floor(ray.frac.xy + ray.dir.xy * distance));
  if (!within(cell, ivec2(WINDOW_LAST))) return s;
  return Surface(ivec3(cell, frame.studio.groundTop - 1), GROUND, distance, 4u, SOLID, 0u, 0u, false, vec3(0));
}
