package format

// MagicaVoxel's keys on nodes and layers.
const (
	NameKey   = "_name"
	HiddenKey = "_hidden"
)

// Karst's own keys, which other readers skip. docs/vox.md says what each holds.
const (
	OwnPrefix = exactKey

	OwnNameKey  = "_karst_name"
	ShiftKey    = "_karst_shift"
	PartKey     = "_karst_part"
	KindKey     = "_karst_kind"
	LockedKey   = "_karst_locked"
	PivotKey    = "_karst_pivot"
	BodyKey     = "_karst_body"
	RockKey     = "_karst_rock"
	RiderKey    = "_karst_node"
	ValuePrefix = "_karst."
	IDKey       = "_karst_id"     // of an object that a link leads to
	PointsKey   = "_karst_points" // of a path, each as X,Y,Z, between spaces

	exactKey       = "_karst"
	traitsKey      = "_karst_traits"
	substanceKey   = "_karst_substance"
	soundKey       = "_karst_sound" // three shares absorbed and three scattered
	blockKey       = "_karst_block"
	uprightKey     = "_karst_upright"
	lensShiftKey   = "_karst_lens"
	poseKey        = "_karst_pose"
	dataVersionKey = "_karst_data_version"
)
