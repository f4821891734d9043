package procgen

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"karst/internal/doctest"
	"karst/internal/words"
	"karst/procgen/internal/terrain"
	"karst/procgen/masonry"
	"karst/scene/property"
)

const (
	page = "../docs/generators.md"
	mark = ", from go test ./procgen -update"
)

func TestTheManualHasEachGeneratorsParametersPresetsAndRoles(t *testing.T) {
	for _, info := range Generators() {
		parts := []string{info.Help + "\n", parameterTable(info), presetTable(info), "Material roles: " + roleList(info.Roles) + ".\n"}
		doctest.CheckPart(t, page, info.Name+mark, strings.Join(parts, "\n"))
	}
}

func parameterTable(info Info) string {
	table := doctest.Head("parameter", "takes", "default", "meaning")
	for _, p := range info.Params {
		meaning := fmt.Sprintf("**%s.** %s", p.Title, p.Help)
		for _, need := range p.Needs {
			if input, without := strings.CutPrefix(need, "!"); without {
				meaning += " It has no effect with a " + input + "."
			} else {
				meaning += " It needs a " + input + "."
			}
		}
		takes := p.Range()
		if p.Type != property.ChoiceType {
			takes = fmt.Sprintf("%.0f to %.0f %s", p.Min, p.Max, p.Unit)
		}
		table += doctest.Row("`"+p.Key+"`", strings.Replace(takes, " %", "%", 1), typed(p, p.Default.Number()), meaning)
	}
	return table
}

func typed(p property.Property, value float64) string {
	if p.Type == property.ChoiceType {
		return p.Choices[int(value)]
	}
	return fmt.Sprintf("%.0f", value)
}

func presetTable(info Info) string {
	table := doctest.Head("preset", "sets")
	for _, preset := range info.Presets {
		var set []string
		for _, p := range info.Params {
			if value, ok := preset.Params[p.Key]; ok {
				set = append(set, "`"+p.Key+"="+typed(p, value)+"`")
			}
		}
		table += doctest.Row(preset.Name, cmp.Or(strings.Join(set, ", "), "the defaults"))
	}
	return table
}

// roleList gives a run of tones, such as stone_1 to stone_6, by its ends.
func roleList(roles []Role) string {
	var items []string
	for i := 0; i < len(roles); i++ {
		item := "`" + roles[i].Key + "`"
		if stem, numbered := strings.CutSuffix(roles[i].Key, "_1"); numbered {
			for n := 2; i+1 < len(roles) && roles[i+1].Key == stem+"_"+strconv.Itoa(n); n++ {
				i++
				item = "`" + stem + "_1` to `" + roles[i].Key + "`"
			}
		}
		items = append(items, item)
	}
	return strings.Join(items, ", ")
}

func TestTheManualHasEachTemplatesLookHomeAndCameras(t *testing.T) {
	table := doctest.Head("template", "is", "look", "home region", "cameras")
	for _, info := range Templates() {
		template := mustTemplate(t, info.Name, 1)
		var cameras []string
		for _, c := range template.Cameras {
			cameras = append(cameras, c.Name)
		}
		home := "`" + template.World.Home.String() + "`"
		if !template.World.Endless() {
			home = "none"
		}
		table += doctest.Row("`"+info.Name+"`", info.Description, "`"+template.Look+"`", home, strings.Join(cameras, ", "))
	}
	doctest.CheckPart(t, page, "templates"+mark, table)
}

func TestTheManualHasTheLimits(t *testing.T) {
	const tiff = "internal/geotiff/geotiff.go"
	doctest.CheckPart(t, page, "limits"+mark, doctest.Head("what", "limit")+
		doctest.Row("Pins of one generator", words.Grouped(MaxPins))+
		doctest.Row("A soft edge", words.Counted(MaxSoft, "voxel"))+
		doctest.Row("All the files of one generator", doctest.Bytes(MaxFileBytes))+
		doctest.Row("A side of a heightmap", words.Counted(terrain.MaxMapSide, "pixel"))+
		doctest.Row("Bands of a TIFF", words.Grouped(doctest.Constant(t, tiff, "maxBands")))+
		doctest.Row("Strips or tiles of a TIFF", words.Grouped(doctest.Constant(t, tiff, "maxBlocks")))+
		doctest.Row("One strip or tile, once unpacked", doctest.Bytes(doctest.Constant(t, tiff, "maxBlockBytes")))+
		doctest.Row("A whole TIFF, once unpacked", doctest.Bytes(doctest.Constant(t, tiff, "maxUnpackedBytes")))+
		doctest.Row("The length of a piece of the architecture kit", words.Counted(masonry.MaxLength, "voxel"))+
		doctest.Row("The height of a piece", words.Counted(masonry.MaxHeight, "voxel"))+
		doctest.Row("The width of a piece", words.Counted(masonry.MaxWidth, "voxel")))
}
