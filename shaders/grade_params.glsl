// What turns radiance into a picture. render/grade.go has the same layout.
struct GradeParams {
  float ev;
  uint metered;
  float adaptation; // share of the way to the metered exposure to go this frame
  float sharpen;
};
