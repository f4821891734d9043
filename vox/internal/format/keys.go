package format

// MagicaVoxel's keys on nodes and layers.
const (
	NameKey   = "_name"
	HiddenKey = "_hidden"
)

// Karst's own keys, which other readers skip. Each comment begins with the chunks that the key is on.
const (
	OwnPrefix = exactKey

	OwnNameKey  = "_karst_name"   // MATL, rCAM, nSHP: the name of the material, camera or prefab
	ShiftKey    = "_karst_shift"  // the root nTRN: the shift of a recentred file, which an import takes off again
	PartKey     = "_karst_part"   // the root nTRN: the file's number in a split export, or 0, by which a later export knows its stale files
	KindKey     = "_karst_kind"   // nTRN: the kind of an object that has no voxels
	LockedKey   = "_karst_locked" // nTRN, LAYR: 1 if it is locked
	PivotKey    = "_karst_pivot"  // nSHP: the model's centre, from the prefab's pivot
	BodyKey     = "_karst_body"   // nTRN: 1 if it is the model of the group that it is in, which is a prefab that holds other objects
	RockKey     = "_karst_rock"   // LAYR: 1 if its objects are tiles
	RiderKey    = "_karst_node"   // rCAM: 1 if the camera is also an nTRN, which says more of it
	ValuePrefix = "_karst."       // nTRN: before the key of each property, or of a prefab's class and its keys
	IDKey       = "_karst_id"     // nTRN: the id of an object that a link leads to
	PointsKey   = "_karst_points" // nTRN: those of a path, each as X,Y,Z, between spaces

	// exactKey is on a MATL: kind, roughness, metal, emission, transparency and refractive index, and then the kind, density
	// and forward of an interior. It is ignored if another program has changed the standard keys.
	exactKey = "_karst"
	// poseKey is on a frame of an nTRN: the frame's transform, and then the exact pose that it is nearest to.
	// It is ignored if another program has changed the transform.
	poseKey = "_karst_pose"

	traitsKey      = "_karst_traits"       // MATL: the names of its traits
	substanceKey   = "_karst_substance"    // MATL: its substance, unless the row of its swatch says the same
	soundKey       = "_karst_sound"        // MATL: three shares absorbed and three scattered, if they are its own
	blockKey       = "_karst_block"        // MATL: its Minecraft block state
	dataVersionKey = "_karst_data_version" // MATL: the game's number for the release that the state is spelt for
	uprightKey     = "_karst_upright"      // rCAM: 1 if it keeps verticals upright
	lensShiftKey   = "_karst_lens"         // rCAM: the shift of its lens, to the right and up
)
