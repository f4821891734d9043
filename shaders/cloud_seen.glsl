// How the surface pass sees a cloud with no noise. Some pixels show what lies behind it, dimmed. The others show all
// that it scatters along the way, which they light at one point, picked by its share of that.

bool cloudShared = false; // the pixel is one of those
bool inCloudPart = false; // and of the second sort

// The leg as it was when the pixel was given its part, but at the point that is picked and carrying all that is scattered.
Leg scattered;
float behindBefore;

void shareCloud(Leg leg, bool showsCloud) {
  cloudShared = true, inCloudPart = showsCloud, scattered = leg, scattered.carried = vec3(0), behindBefore = behind;
}

// seeInto is crossMedium for the eye.
bool seeInto(inout Leg leg, float voxels) {
  if (DENOISED && split == 0u && isCloud(leg.medium)) {
    bool showsCloud = splitAmongPixels(leg, false, true, OF_MEDIUM) == BY_ROUGH;
    shareCloud(leg, showsCloud);
  }
  if (!cloudShared || !isCloud(leg.medium)) return crossMedium(leg, voxels);
  float stopped = 1.0 - passing(leg.medium, voxels).x;
  vec3 part = leg.carried * stopped * materials[leg.medium].colour;
  scattered.carried += part;
  if (inCloudPart && random() * strengthOf(scattered.carried) < strengthOf(part)) {
    scattered.ray = leg.ray, scattered.medium = leg.medium;
    moveBy(scattered.ray, leg.ray.dir * freeWay(leg.medium, random() * stopped));
  }
  leg.carried *= 1.0 - stopped;
  return false;
}

// endInCloud takes a leg back to the point that was picked, and reports whether there is one.
bool endInCloud(inout Leg leg) {
  leg = scattered, behind = behindBefore;
  return leg.carried != vec3(0);
}
