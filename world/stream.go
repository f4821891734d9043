package world

// MaxStreamLevel is the coarsest level that is streamed: chunks 4,096 voxels wide.
const MaxStreamLevel = 6
