package build

import (
	"strings"

	"karst/editor/internal/kit"
	"karst/editor/internal/stage"
	"karst/procgen/masonry"
	"karst/scene/property"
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
	style  masonry.Style
}

var defaultPieces = pieceOptions{
	wall:   masonry.Wall{Height: 50, Thickness: 12, Battlements: true},
	tower:  masonry.Tower{Radius: masonry.HollowRadius, Height: 120, Facing: 270, Roofed: true},
	arch:   masonry.Arch{Height: 50, Thickness: 8},
	stairs: masonry.Stairs{Width: 15, Parapets: true},
	roof:   masonry.Roof{Width: 51, Height: 34},
	bridge: masonry.Bridge{Width: 25, Depth: 50},
	style:  masonry.Style{Weathering: 50},
}

// piece returns the chosen piece between two points. A tower stands on the second.
func (o pieceOptions) piece(from, to world.Pos) masonry.Piece {
	o.tower.At = to
	o.wall.From, o.arch.From, o.stairs.From, o.roof.From, o.bridge.From = from, from, from, from, from
	o.wall.To, o.arch.To, o.stairs.To, o.roof.To, o.bridge.To = to, to, to, to, to
	return [...]masonry.Piece{o.wall, o.tower, o.arch, o.stairs, o.roof, o.bridge}[o.kind]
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

// keys returns those of the settings that act on the chosen piece.
func (o *pieceOptions) keys() (keys []string) {
	for _, f := range schema {
		switch piece, _, own := strings.Cut(f.Key, "."); {
		case own && !strings.EqualFold(piece, pieceNames[o.kind]):
		case f.Key == "tower.door" && o.tower.Radius < masonry.HollowRadius:
		case f.Key == "roofing" && o.kind != roofPiece && (o.kind != towerPiece || !o.tower.Roofed):
		default:
			keys = append(keys, f.Key)
		}
	}
	return keys
}

func toggle(at func(*pieceOptions) *bool, key, title, help string) property.Field[pieceOptions] {
	return property.Bind(at, property.Property{Key: key, Title: title, Help: help})
}

// schema has a piece's own settings under its name, and then those of the style.
var schema = property.NewSchema(defaultPieces,
	property.Length(func(o *pieceOptions) *int { return &o.wall.Height }, "wall.height", "Height", 4, masonry.MaxHeight, "It is measured from the higher end to the top, which is level."),
	property.Length(func(o *pieceOptions) *int { return &o.wall.Thickness }, "wall.thickness", "Thickness", 2, 64, "A person needs 6 to walk along the top."),
	toggle(func(o *pieceOptions) *bool { return &o.wall.Battlements }, "wall.battlements", "Battlements", "A parapet with merlons, on corbels."),
	toggle(func(o *pieceOptions) *bool { return &o.wall.Buttresses }, "wall.buttresses", "Buttresses", "Stepped piers along the outer face."),
	property.Length(func(o *pieceOptions) *int { return &o.tower.Radius }, "tower.radius", "Radius", 6, masonry.MaxWidth/2, "From 30 up it is hollow, with a door and a spiral stair."),
	property.Length(func(o *pieceOptions) *int { return &o.tower.Height }, "tower.height", "Height", 40, masonry.MaxHeight, "It is measured from the ground to the top floor."),
	property.Bind(func(o *pieceOptions) *int { return &o.tower.Facing }, property.Property{
		Key: "tower.door", Title: "Door", Max: 359, Unit: "degrees", Help: "The way it faces, from +X towards +Y."}),
	toggle(func(o *pieceOptions) *bool { return &o.tower.Roofed }, "tower.roofed", "Roofed", "A cone in place of battlements."),
	property.Length(func(o *pieceOptions) *int { return &o.arch.Height }, "arch.height", "Height", 8, masonry.MaxHeight, "It is measured from the ground to the top of the opening."),
	property.Length(func(o *pieceOptions) *int { return &o.arch.Thickness }, "arch.thickness", "Thickness", 2, masonry.MaxWidth, "How long the way through is."),
	toggle(func(o *pieceOptions) *bool { return &o.arch.Pointed }, "arch.pointed", "Pointed", "A Gothic head in place of a round one."),
	property.Length(func(o *pieceOptions) *int { return &o.stairs.Width }, "stairs.width", "Width", 3, masonry.MaxWidth, "The width of the steps."),
	toggle(func(o *pieceOptions) *bool { return &o.stairs.Parapets }, "stairs.parapets", "Parapets", "A low wall up each side."),
	property.Length(func(o *pieceOptions) *int { return &o.roof.Width }, "roof.width", "Width", 5, masonry.MaxWidth, "The width of the walls beneath. The eaves stand out beyond it."),
	property.Length(func(o *pieceOptions) *int { return &o.roof.Height }, "roof.height", "Height", 4, masonry.MaxHeight, "It is measured from the eaves to the ridge."),
	toggle(func(o *pieceOptions) *bool { return &o.roof.Hipped }, "roof.hipped", "Hipped", "Sloping ends in place of stone gables."),
	property.Length(func(o *pieceOptions) *int { return &o.bridge.Width }, "bridge.width", "Width", 7, masonry.MaxWidth, "It is measured between the balustrades."),
	property.Length(func(o *pieceOptions) *int { return &o.bridge.Depth }, "bridge.depth", "Depth", 4, masonry.MaxHeight, "How far the piers go below the lower end."),
	property.Bind(func(o *pieceOptions) *masonry.Stone { return &o.style.Stone }, property.Property{
		Key: "stone", Title: "Stone", Choices: masonry.Stones(), Help: "Its tones are added to the world's materials."}),
	property.Bind(func(o *pieceOptions) *masonry.Roofing { return &o.style.Roofing }, property.Property{
		Key: "roofing", Title: "Roofing", Choices: masonry.Roofings(), Help: "What the tiles are made of."}),
	property.Bind(func(o *pieceOptions) *int { return &o.style.Weathering }, property.Property{
		Key: "weathering", Title: "Weathering", Max: 100, Unit: "%", Help: "Damp at the foot, streaks and moss."}),
	property.Bind(func(o *pieceOptions) *int64 { return &o.style.Seed }, property.Property{
		Key: "seed", Title: "Seed", Max: 9999, Usual: 99, Help: "Another seed lays other stones."}),
)

// presetSchema has the piece too, which each of its own settings needs.
var presetSchema = func() property.Schema[pieceOptions] {
	all := property.NewSchema(defaultPieces, property.Bind(func(o *pieceOptions) *pieceKind { return &o.kind },
		property.Property{Key: "piece", Title: "Piece", Help: "What the tool builds.", Choices: strings.Fields(strings.ToLower(strings.Join(pieceNames[:], " ")))}))
	for _, f := range schema {
		if piece, _, own := strings.Cut(f.Key, "."); own {
			f.Needs = []string{"piece=" + piece}
		}
		all = append(all, f)
	}
	return all
}()

func (t *buildTool) Settings() stage.Settings {
	return stage.SettingsOf("build", presetSchema, &t.pieces)
}

func (t *buildTool) Adjust(values property.Values) error {
	presetSchema.Take(&t.pieces, values)
	t.anchored = false
	return nil
}
