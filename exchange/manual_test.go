package exchange

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"karst/internal/doctest"
	"karst/internal/words"
	"karst/vox/mesh"
)

const mark = ", from go test ./exchange -update"

func TestTheManualListsTheFormats(t *testing.T) {
	pages := map[*Format]string{
		voxFormat: "vox.md", schemFormat: "minecraft.md", litematicFormat: "minecraft.md", projectFormat: "projects.md", teardownFormat: "engines.md#teardown",
	}
	yes := map[bool]string{true: "yes", false: "no"}
	table := doctest.Head("format", "file", "read", "written", "options of an export")
	for _, f := range append(slices.Clone(formats), teardownFormat) {
		page, file := pages[f], "`"+f.Extension+"`"
		if f.Holds == Triangles {
			page = "meshes.md"
		}
		if page == "" {
			t.Errorf("%s has no page", f.Name)
		}
		if f.IsFolder() {
			file = "a folder"
		}
		var flags []string
		for _, o := range f.Options {
			flags = append(flags, "`--"+o.Flag+"`")
		}
		if f.HasBlocks() {
			flags = append(flags, "`--blocks`", "`--show-blocks`")
		}
		table += doctest.Row(fmt.Sprintf("[%s](%s)", f.Name, page), file, yes[f.read != nil], yes[f.plan != nil], strings.Join(flags, ", "))
	}
	doctest.CheckPart(t, "../docs/exporting.md", "formats"+mark, table)
}

func TestTheManualListsThePresets(t *testing.T) {
	table := doctest.Head("`--for`", "writes", "chooses")
	for _, p := range Presets {
		var flags []string
		for _, o := range p.Format.Options {
			switch value, set := p.Values[o]; {
			case set && o.IsSwitch():
				flags = append(flags, "`--"+o.Flag+"`")
			case set:
				flags = append(flags, "`--"+o.Flag+" "+o.Text(value)+"`")
			}
		}
		table += doctest.Row("`"+p.Name+"`", p.Help, cmp.Or(strings.Join(flags, ", "), "the defaults"))
	}
	doctest.CheckPart(t, "../docs/engines.md", "presets"+mark, table)
}

func TestTheManualHasTheLimitsOfEachFormat(t *testing.T) {
	// A limit is a constant in a file under vox.
	type limit struct {
		what, file, name string
		write            func(int64) string
	}
	count, size := words.Grouped, doctest.Bytes
	const (
		voxErrors, voxObjects = "internal/format/errors.go", "internal/objects/read.go"
		model                 = "mesh/internal/model/model.go"
		schematic, tags       = "minecraft/internal/schematic/schematic.go", "minecraft/internal/tags/read.go"
		litematic, assets     = "minecraft/internal/litematic/litematic.go", "minecraft/internal/assets/open.go"
	)
	table := func(title string, limits ...limit) string {
		text := doctest.Head(title, "limit")
		for _, l := range limits {
			text += doctest.Row(l.what, l.write(doctest.Constant(t, "../vox/"+l.file, l.name)))
		}
		return text
	}
	check := func(page, text string) { doctest.CheckPart(t, "../docs/"+page, "limits"+mark, text) }

	check("exporting.md", table("what", limit{"Chunks in an export, as in a cube 4,096 voxels wide", "internal/choice/choice.go", "MaxChunks", count})+
		doctest.Row("Chunks of a generated world that `info` and `reach` read", count(maxGeneratedChunks)))

	check("vox.md", "One exported file holds up to 2 GiB, which is about 536 million voxels. A split export has up to "+
		count(doctest.Constant(t, "../vox/plan.go", "maxFiles"))+" files.\n\n"+table("in a file that is read",
		limit{"Objects, with each linked copy counted", voxErrors, "MaxInstances", count},
		limit{"Models", voxErrors, "maxModels", count},
		limit{"Nodes", voxErrors, "maxNodes", count},
		limit{"Nodes along all paths from the root", voxErrors, "maxVisits", count},
		limit{"Depth of nested transforms", voxErrors, "maxDepth", count},
		limit{"Layers", voxErrors, "maxLayers", count},
		limit{"Cameras", voxErrors, "maxCameras", count},
		limit{"Chunks of the file", voxErrors, "maxChunks", count},
		limit{"One chunk that is not voxels", voxErrors, "maxChunkBytes", size},
		limit{"All the data that is not voxels", voxErrors, "maxSceneBytes", size},
		limit{"Cubes of 64³ voxels that the models reach", voxErrors, "MaxReach", count},
		limit{"Voxels that linked copies add", voxErrors, "maxCopiedVoxels", count},
		limit{"Cubes of 8³ voxels that linked copies add", voxErrors, "maxCopiedBricks", count},
		limit{"Cubes of 64³ voxels that linked copies add", voxErrors, "maxCopiedChunks", count},
	)+"\nPast one of the next limits, a file still opens, but as plain voxels and with a warning.\n\n"+table("in a file that opens as objects",
		limit{"Models", voxObjects, "maxModels", count},
		limit{"Objects and groups", voxObjects, "maxObjects", count},
		limit{"Keyframes", "internal/format/tree.go", "maxKeyframes", count},
		limit{"Names and keys", voxObjects, "maxWeight", size},
	))

	check("meshes.md", table("in an import",
		limit{"A mesh with all its files", model, "FileBytes", size},
		limit{"A glTF's JSON", model, "JSONBytes", size},
		limit{"Elements in a glTF's JSON", model, "Elements", count},
		limit{"Triangles, with every instance counted", model, "Triangles", count},
		limit{"Vertices or points of a PLY", model, "Points", count},
		limit{"Properties of a PLY", "mesh/internal/ply/header.go", "maxProperties", count},
		limit{"Materials in use", model, "MaxSurfaces", count},
		limit{"Pixels of all textures", model, "Pixels", count},
		limit{"Voxel faces of the surface", model, "Effort", count},
		limit{"Named parts, past which a mesh arrives in one piece", "mesh/internal/model/part.go", "MaxParts", count},
	)+doctest.Row("`--size`", count(mesh.MaxSize))+doctest.Row("`--colours`", count(mesh.MaxColours))+"\nAn exported .glb holds up to 4 GiB.\n")

	check("minecraft.md", table("what",
		limit{"Blocks, air included, with each side rounded up to a multiple of 8", schematic, "MaxBlocks", count},
		limit{"Blocks of ground that a schematic covers", schematic, "MaxArea", count},
		limit{"Blocks along one side", schematic, "MaxSide", count},
		limit{"Block states", schematic, "MaxStates", count},
		limit{"Regions of a .litematic", litematic, "maxRegions", count},
		limit{"Blocks from a .litematic's origin to a region", litematic, "maxReach", count},
		limit{"Blocks and biomes, once unpacked", tags, "MaxArrayBytes", size},
		limit{"The rest of the file, once unpacked", tags, "maxOtherBytes", size},
		limit{"NBT tags", tags, "maxTags", count},
		limit{"NBT compounds and members of lists", tags, "maxItems", count},
		limit{"Depth of NBT", tags, "maxDepth", count},
		limit{"One JSON file of a pack", assets, "maxTextBytes", size},
		limit{"One texture of a pack", assets, "maxPictureBytes", size},
		limit{"Pixels of one texture", assets, "maxPixels", count},
		limit{"Parents of a model", assets, "maxParents", count},
		limit{"All that is read from packs", assets, "maxAllBytes", size},
		limit{"Blocks in one line of a table", "minecraft/blocks/table.go", "maxChoices", count},
	))
}
