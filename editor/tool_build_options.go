package editor

import (
	"karst/editor/internal/kit"
	"karst/procgen/masonry"
	"karst/world"
)

type pieceKind int

const (
	wallPiece pieceKind = iota
	towerPiece
	archPiece
	stairsPiece
	roofPiece
	bridgePiece
)

var pieceNames = [...]string{"Wall", "Tower", "Arch", "Stairs", "Roof", "Bridge"}

var pieceHints = [...]string{
	wallPiece:   "Click each end. The outer face is on the right of the way you go.",
	towerPiece:  "Click where it stands.",
	archPiece:   "Click each side of the opening.",
	stairsPiece: "Click the floor at the foot and at the head.",
	roofPiece:   "Click under each end of the ridge, at the height of the eaves.",
	bridgePiece: "Click the ground at each end.",
}

// pieceOptions is the chosen piece, and the settings of each but for its points.
type pieceOptions struct {
	kind   pieceKind
	wall   masonry.Wall
	tower  masonry.Tower
	arch   masonry.Arch
	stairs masonry.Stairs
	roof   masonry.Roof
	bridge masonry.Bridge
}

var defaultPieces = pieceOptions{
	wall:   masonry.Wall{Height: 50, Thickness: 12, Battlements: true},
	tower:  masonry.Tower{Radius: masonry.HollowRadius, Height: 120, Facing: 270, Roofed: true},
	arch:   masonry.Arch{Height: 50, Thickness: 8},
	stairs: masonry.Stairs{Width: 15, Parapets: true},
	roof:   masonry.Roof{Width: 51, Height: 34},
	bridge: masonry.Bridge{Width: 25, Depth: 50},
}

// piece returns the chosen piece between two points. A tower stands on the second.
func (o pieceOptions) piece(from, to world.Pos) masonry.Piece {
	o.tower.At = to
	o.wall.From, o.arch.From, o.stairs.From, o.roof.From, o.bridge.From = from, from, from, from, from
	o.wall.To, o.arch.To, o.stairs.To, o.roof.To, o.bridge.To = to, to, to, to, to
	return [...]masonry.Piece{o.wall, o.tower, o.arch, o.stairs, o.roof, o.bridge}[o.kind]
}

func (o *pieceOptions) roofed() bool {
	return o.kind == roofPiece || o.kind == towerPiece && o.tower.Roofed
}

// choose shows the pieces in two rows, and reports a change.
func (o *pieceOptions) choose() (changed bool) {
	const perRow = 3
	for first := 0; first < len(pieceNames); first += perRow {
		var row []kit.Segment
		for i := first; i < first+perRow; i++ {
			row = append(row, kit.Segment{Label: pieceNames[i], Tip: kit.Tip{Title: pieceNames[i], Help: pieceHints[i]}})
		}
		if chosen := int(o.kind) - first; kit.Segmented(pieceNames[first], &chosen, kit.Fill, row...) {
			o.kind, changed = pieceKind(first+chosen), true
		}
	}
	kit.Hint(pieceHints[o.kind])
	return changed
}

func featureRow(label string, on *bool, help string) {
	kit.CheckRow(label, on)
	tipped(label, help)
}

func (o *pieceOptions) rows() {
	switch o.kind {
	case wallPiece:
		voxelRow("Height", &o.wall.Height, 4, masonry.MaxHeight, "From the higher end to the top, which is level.")
		voxelRow("Thickness", &o.wall.Thickness, 2, 64, "A person needs 6 to walk along the top.")
		featureRow("Battlements", &o.wall.Battlements, "A parapet with merlons, on corbels.")
		featureRow("Buttresses", &o.wall.Buttresses, "Stepped piers along the outer face.")
	case towerPiece:
		voxelRow("Radius", &o.tower.Radius, 6, masonry.MaxWidth/2, "From 30 up it is hollow, with a door and a spiral stair.")
		voxelRow("Height", &o.tower.Height, 40, masonry.MaxHeight, "From the ground to the top floor.")
		if o.tower.Radius >= masonry.HollowRadius {
			kit.IntSliderRow("Door", &o.tower.Facing, kit.Range{Max: 359, Unit: "degrees"})
			tipped("Door", "The way it faces, from +X towards +Y.")
		}
		featureRow("Roofed", &o.tower.Roofed, "A cone in place of battlements.")
	case archPiece:
		voxelRow("Height", &o.arch.Height, 8, masonry.MaxHeight, "From the ground to the top of the opening.")
		voxelRow("Thickness", &o.arch.Thickness, 2, masonry.MaxWidth, "How long the way through is.")
		featureRow("Pointed", &o.arch.Pointed, "A Gothic head in place of a round one.")
	case stairsPiece:
		voxelRow("Width", &o.stairs.Width, 3, masonry.MaxWidth, "Of the steps.")
		featureRow("Parapets", &o.stairs.Parapets, "A low wall up each side.")
	case roofPiece:
		voxelRow("Width", &o.roof.Width, 5, masonry.MaxWidth, "Of the walls beneath. The eaves stand out beyond it.")
		voxelRow("Height", &o.roof.Height, 4, masonry.MaxHeight, "From the eaves to the ridge.")
		featureRow("Hipped", &o.roof.Hipped, "Sloping ends in place of stone gables.")
	case bridgePiece:
		voxelRow("Width", &o.bridge.Width, 7, masonry.MaxWidth, "Between the balustrades.")
		voxelRow("Depth", &o.bridge.Depth, 4, masonry.MaxHeight, "How far the piers go below the lower end.")
	}
}

func styleRows(s *masonry.Style, roofed bool) {
	stone, roofing, seed := int(s.Stone), int(s.Roofing), int32(s.Seed)
	kit.ComboRow("Stone", &stone, masonry.Stones()...)
	tipped("Stone", "Its tones are added to the world's materials.")
	if roofed {
		kit.ComboRow("Roofing", &roofing, masonry.Roofings()...)
		tipped("Roofing", "What the tiles are made of.")
	}
	kit.IntSliderRow("Weathering", &s.Weathering, kit.Range{Max: 100, Unit: "%"})
	tipped("Weathering", "Damp at the foot, streaks and moss.")
	kit.IntRow("Seed", &seed, 0, 9999)
	tipped("Seed", "Another seed lays other stones.")
	s.Stone, s.Roofing, s.Seed = masonry.Stone(stone), masonry.Roofing(roofing), int64(seed)
}
