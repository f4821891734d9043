// The queue of paths that the bounce pass leaves for the follow pass. The including kernel defines QUEUE_BINDING.

// A request is where a path has got to, in its cell and packProgress; its point in that cell; and its pixel under these flags.
layout(std430, binding = QUEUE_BINDING) buffer Queue { uvec4 queue[]; };

const uint REQUEST_PIXEL = (1u << 27) - 1u, REQUEST_FACE_SHIFT = 27u;
const uint REQUEST_IN_MEDIUM = 1u << 30;
const uint REQUEST_UNFINISHED = 1u << 31; // it is a leg, and not a spot
const uint SEEN_THROUGH = 7u;             // in place of a face: it is still the eye's way, through frosted glass, and has not bounced

// Meanwhile the first two words of its pixel's place are the share of its light that the pixel gets, and its direction.
// The follow pass leaves the light in place of that.
layout(std430, binding = QUEUE_BINDING + 1) buffer Places { uvec4 places[]; };

uint faceOf(uvec4 request) { return request.w >> REQUEST_FACE_SHIFT & 7u; }
bool isUnfinished(uvec4 request) { return SHINE && request.w >= REQUEST_UNFINISHED; }

uvec2 litGroups() { return uvec2((ivec2(push.width, push.height) + push.sparse - 1) / push.sparse + 7) / 8u; }

// firstTicket counts workgroups down the columns, so that any band of rows has its share of a short queue.
uint firstTicket() { return (gl_WorkGroupID.x * litGroups().y + gl_WorkGroupID.y + push.firstRow / 8u) * 64u + gl_LocalInvocationIndex; }

// A thinned picture may queue more paths than the pass has threads. With no GPU a thread with none costs nearly what a short path does, so there are few.
uint nextTicket(uint ticket) { return THINNED || THRIFTY ? ticket + gl_NumWorkGroups.x * litGroups().y * 64u : ~0u; }
