// The backdrop is put in after the grade, so that it lights nothing and its colours are exact. Until then the picture
// has the radiance of open ground in its place. render/internal/grade/backdrop.go is the twin, and gives the reasons.

// The share of each pixel that is backdrop: in this sample, in its held part, in the picture, and in the last picture. The including kernel defines BEHIND_BINDING.
struct Behind { float fresh, held, mean, kept; };

layout(std430, binding = BEHIND_BINDING) BEHIND_ACCESS buffer Behinds { Behind behinds[]; };

const float OPEN_WITHIN = 0.012;

// onBackdrop takes the display's linear light: the pixel's, and that of open ground.
vec3 onBackdrop(vec3 shown, vec3 open, float share, float down) {
  vec3 apart = shown - open;
  shown -= share * clamp(apart, -OPEN_WITHIN * shown, OPEN_WITHIN * open);
  return shown + (mix(frame.studio.top, frame.studio.bottom, down) - open) * min((shown + 1e-6) / (open + 1e-6), share);
}
