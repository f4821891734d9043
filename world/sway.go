package world

// Sway is how a material moves in the wind. That is only ever drawn: no stored voxel changes.
type Sway uint8

// The ways of swaying. Their numbers are stored in projects.
const (
	AutomaticSway Sway = iota // see [Material.Sways]
	NoSway
	AsStalk  // it bends from its root. Where it is three voxels thick both ways it is turf, and stays
	AsLeaves // it bends from its root or its branch, however thick it is
	AsCloth  // it ripples away from whatever it hangs on
)

// SwayNames names each, as scripts and files spell it. It must not be changed.
var SwayNames = [...]string{"automatic", "still", "stalk", "leaves", "cloth"}

// swayingWords has the words of a name that tell how a material sways, in the singular.
var swayingWords = newGlossary(map[Sway]string{
	AsStalk:  "reed rush cattail stalk stem wheat barley flower petal daisy buttercup heather thyme",
	AsLeaves: "leaf leaves needle foliage frond fern bush vine",
	AsCloth:  "cloth banner flag pennant braid curtain sail awning tapestry",
	NoSway:   "litter mould stone pot rod pole wall floor tile brick",
})

// MaySway reports whether the wind can move the material at all. Light is found, and refracted, by voxels where they are stored.
func (m Material) MaySway() bool { return !m.Glows() && !m.Clear() }

// Sways returns how the material moves, which is never AutomaticSway. One that has been given no way goes by
// its traits, or else the last word of its name that tells one. Of the rest, only a plant that a body passes through sways.
func (m Material) Sways() Sway {
	switch {
	case !m.MaySway():
		return NoSway
	case m.Sway != AutomaticSway:
		return m.Sway
	case m.Traits&Leaves != 0:
		return AsLeaves
	case m.Traits&Grass != 0:
		return AsStalk
	}
	switch _, named := swayingWords.last(m); {
	case named != AutomaticSway:
		return named
	case m.Traits&Passable != 0 && m.MadeOf() == OfGrass:
		return AsStalk
	}
	return NoSway
}
