package exchange

import (
	"context"
	"fmt"
	"slices"

	"karst/render/look"
	"karst/scene"
	"karst/vox/mesh"
)

var (
	smooth = &Option{Flag: "smooth", Row: "Surface", Label: "Smooth",
		Help: "Smooth the materials that are not blocky, clear or shiny."}
	tile = &Option{Flag: "tile", Row: "Tiles", Choices: []int{64, 128, 256, 512}, Default: mesh.DefaultTile, Length: true,
		Help: "The edge of a tile, which is a mesh that an engine can cull: 64, 128 (the default), 256 or 512 voxels."}
	levels = &Option{Flag: "levels", Row: "Coarser levels", Choices: []int{0, 1, 2, 3},
		Help: "Also write up to 3 levels, each at half the detail of the last, as files ending in -lod1 and so on."}
	collision = &Option{Flag: "collision", Row: "Also write", Label: "A collision mesh",
		Help: "Also write a mesh with no materials, water or plants, as a file ending in -collision."}
	dropSealed = &Option{Flag: "drop-sealed", Row: "Leave out", Label: "Sealed pockets",
		Help: "Leave out sealed pockets, except those that hold the spawn point or a marker."}
	dropOutside = &Option{Flag: "drop-outside", Row: "Leave out", Label: "The outside",
		Help: "Leave out the faces on the region's sides and, if the spawn point is shut in a cave, all that is seen only from outside it."}
	materials = &Option{Flag: "materials", Row: "Materials", Names: []Name{
		mesh.EachMaterial: {"each", "One each", "A material for each of Karst's, and no textures."},
		mesh.Palette:      {"palette", "Palette", "A few materials, whose colours are in a small texture."},
		mesh.BakedColours: {"baked", "Baked", "A few materials. Natural rock has its colours in a texture, so it needs fewer triangles."},
	}, Help: "Where colours go: each (a material for each of Karst's, the default), palette (a few materials over a small texture) or baked (the same, with a texture for natural rock)."}
	bake = &Option{Flag: "bake", Row: "Bake the light", Names: []Name{
		mesh.NoBake:       {"none", "No", "The engine lights the level."},
		mesh.BakeTexture:  {"texture", "Texture", "The level looks as it does here, with its light in a texture. It needs no light in the engine."},
		mesh.BakeVertices: {"vertices", "Vertices", "The same in vertex colours, which are coarser and need no texture."},
	}, Help: "Take the path-traced light along, in unlit materials: none (the default), texture or vertices."}
	bakeSamples = &Option{Flag: "bake-samples", Row: "Samples", Label: "to suit the GPU", Most: 65536, Needs: bake,
		Help: "Paths of light for each voxel's face. By default 1,024 on a GPU, and on the CPU from 256 for a room to 16 for a large level."}
	lightmapUVs = &Option{Flag: "lightmap-uvs", Row: "Also write", Label: "Lightmap UVs",
		Help: "Also write a second set of UVs in which no triangles overlap, for an engine's own lightmaps."}
	reverbZones = &Option{Flag: "reverb-zones", Row: "Sound", Label: "Reverb zones",
		Help: "Also write boxes that say how each room and passage rings, as nodes with the settings of an engine's reverb."}
)

var (
	glbFormat = exportedMesh(mesh.GLB, "glTF", "Triangles for a game engine or Blender, with objects, lights, cameras and animation, as a .glb.",
		smooth, simplify, triangles, materials, bake, bakeSamples, tile, levels, collision, lightmapUVs, collisionSimplify, collisionTriangles, dropSealed, dropOutside, flatten, reverbZones)
	objFormat = exportedMesh(mesh.OBJ, "OBJ", "Triangles as text, with their materials in an .mtl beside them.",
		smooth, simplify, triangles, tile, levels, collision, collisionSimplify, collisionTriangles, dropSealed, dropOutside)

	gltfFormat = &Format{Name: "glTF as text", Extension: ".gltf", Holds: Triangles, read: readMesh}
	stlFormat  = &Format{Name: "STL", Extension: ".stl", Holds: Triangles, read: readMesh}
	plyFormat  = &Format{Name: "PLY", Extension: ".ply", Holds: Triangles, read: readMesh}
)

func exportedMesh(kind mesh.Format, name, help string, options ...*Option) *Format {
	return &Format{
		Name: name, Extension: kind.Extension(), Holds: Triangles, Help: help,
		Options:    options,
		common:     []*Option{smooth},
		StoreBytes: 16 << 20, // the chunks about the tiles in hand
		read:       readMesh,
		plan: func(ctx context.Context, d Document, o Options) (*Plan, error) {
			m := meshOptions(kind, o)
			m.DrawnAsCubes = d.current().Look.Surface.Shape == look.Blocky
			if m.Bake != mesh.NoBake && o.Baker != nil {
				m.Baker = o.Baker(&scene.Document{World: d.only(o.Layers), Objects: d.current().Objects, Settings: d.current().Settings}, o.Values.whole(bakeSamples))
			}
			return planMesh(ctx, d, m)
		},
		paths:   func(target string, o Options) []string { return meshOptions(kind, o).Paths(target) },
		earlier: func(_ context.Context, target string) []string { return kind.EarlierFiles(target) },
	}
}

func meshOptions(kind mesh.Format, o Options) mesh.ExportOptions {
	v := o.Chosen()
	m := mesh.ExportOptions{
		Format: kind, Region: o.Region, Within: o.Within, Layers: o.Layers, Progress: o.Progress,
		Smooth: v.on(smooth), Tile: v.whole(tile), Levels: v.whole(levels), Collision: v.on(collision), DropSealed: v.on(dropSealed), DropOutside: v.on(dropOutside),
		Detail: v.detail(simplify, triangles), CollisionDetail: v.detail(collisionSimplify, collisionTriangles),
	}
	if kind == mesh.GLB {
		m.Flatten, m.Still, m.Materials, m.LightUVs = v.on(flatten), o.Still, mesh.Materials(v.whole(materials)), v.on(lightmapUVs)
		m.Bake, m.ReverbZones = mesh.Bake(v.whole(bake)), v.on(reverbZones)
	}
	if o.For != nil {
		m.Engine = o.For.engine
	}
	return m
}

func planMesh(ctx context.Context, d Document, o mesh.ExportOptions) (*Plan, error) {
	o.Document = d.current()
	made, err := mesh.Plan(ctx, d.view(), o)
	if err != nil {
		return nil, err
	}
	p := &Plan{
		Extent:   fmt.Sprintf("%.1f × %.1f × %.1f m", made.Metres[0], made.Metres[1], made.Metres[2]),
		Contents: []Count{{made.Parts[0].Triangles, "triangle"}, {int64(made.Parts[0].Tiles), "tile"}, {int64(made.Materials), "material"}},
		Bytes:    made.Bytes, Estimated: made.Estimated, Losses: made.Losses, write: withoutPaths(made.Write), empty: made.Parts[0].Triangles == 0,
	}
	spawn, _ := d.current().Spawn()
	takes := func(o scene.Placed) bool { return o.Object == spawn.Object || shownLight(o) } // as it has a sentence of its own for them
	if o.Format == mesh.GLB {
		p.Contents, takes = append(p.Contents, Count{int64(made.Objects), "object"}), func(o scene.Placed) bool { return o.Shown }
		p.Losses = slices.Concat(p.Losses, lightLosses(d.current()), soundLosses(d.current()))
	}
	if o.ReverbZones {
		p.Contents = append(p.Contents, Count{int64(made.Zones), "reverb zone"})
	}
	p.Losses = append(p.Losses, objectLosses(d.current(), o.Format.Extension(), takes)...)
	if o.Bake != mesh.NoBake {
		p.Losses = append(p.Losses, bakeLosses(d.current())...)
	}
	for _, part := range made.Parts {
		summary := fmt.Sprintf("%d triangles in %d tiles%s", part.Triangles, part.Tiles, within(part.Error))
		if part.Colliding > 0 {
			summary += fmt.Sprintf(", and %d for collision%s", part.Colliding, within(part.CollidingError))
		}
		if o.ReverbZones && part.Suffix == "" {
			summary += fmt.Sprintf("; reverb zones: %d", made.Zones)
		}
		p.Summaries = append(p.Summaries, summary)
	}
	return p, nil
}
