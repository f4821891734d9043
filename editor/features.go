package editor

import (
	"karst/editor/internal/feature"
	"karst/editor/internal/feature/budget"
	"karst/editor/internal/feature/build"
	"karst/editor/internal/feature/cameras"
	"karst/editor/internal/feature/caves"
	"karst/editor/internal/feature/compare"
	"karst/editor/internal/feature/edit"
	"karst/editor/internal/feature/export"
	"karst/editor/internal/feature/files"
	"karst/editor/internal/feature/fog"
	"karst/editor/internal/feature/gameplay"
	"karst/editor/internal/feature/generate"
	"karst/editor/internal/feature/help"
	"karst/editor/internal/feature/layers"
	"karst/editor/internal/feature/lights"
	"karst/editor/internal/feature/looks"
	"karst/editor/internal/feature/materials"
	"karst/editor/internal/feature/models"
	"karst/editor/internal/feature/notes"
	"karst/editor/internal/feature/pictures"
	"karst/editor/internal/feature/play"
	"karst/editor/internal/feature/prefabs"
	"karst/editor/internal/feature/presets"
	"karst/editor/internal/feature/reverb"
	"karst/editor/internal/feature/rooms"
	"karst/editor/internal/feature/sculpt"
	"karst/editor/internal/feature/selection"
	"karst/editor/internal/feature/sounds"
	"karst/editor/internal/feature/timeline"
	"karst/editor/internal/feature/tunnels"
	"karst/editor/internal/feature/variants"
	"karst/editor/internal/feature/view"
	"karst/editor/internal/feature/water"
	"karst/editor/internal/inspect"
	"karst/scene"
)

// parts is the features that others are handed something of, or that the editor and its tests reach into.
type parts struct {
	files     *files.Files
	export    *export.Export
	pictures  *pictures.Pictures
	library   *prefabs.Prefabs
	comparing *compare.Compare

	speaker Speaker // which is given, and may be nil
}

// features makes them all. Their order is that of the menus, and that in which Esc and the edit commands are offered.
func (p *parts) features(env feature.Env) []feature.Feature {
	objects := inspect.New(env)
	var inPlace *models.Models // it is made after the library, whose look of prefabs it adds to
	p.library = prefabs.New(env, objects, func(id scene.ID) bool { return inPlace.Enter(id) })
	p.files, p.export, p.pictures = files.New(env, p.library.Hold), export.New(env), pictures.New(env)
	p.comparing = compare.New(env)
	p.files.Saved, p.files.Merged = p.export.Saved, p.comparing.Merged
	inPlace = models.New(env, objects)
	lookFeature := looks.New(env)
	views := cameras.New(env, objects, lookFeature.UseNamed, lookFeature.NameOfPresent)
	return []feature.Feature{
		p.files.Feature(),
		p.export.Feature(),
		p.pictures.Feature(),
		edit.New(env, p.comparing),
		sculpt.New(env),
		materials.New(env),
		objects.Feature(),
		selection.New(env),
		tunnels.New(env, objects),
		tunnels.NewRivers(env, objects),
		water.New(env, objects),
		inPlace.Feature(),
		rooms.New(env, objects),
		layers.New(env),
		generate.New(env, p.library.Folders),
		caves.New(env, objects),
		p.library.Feature(),
		build.New(env),
		timeline.New(env, objects),
		view.New(env, views.Rows),
		views.Feature(),
		lookFeature.Feature(),
		play.New(env, objects),
		gameplay.New(env, objects),
		sounds.New(env, objects, p.speaker),
		lights.New(env, objects),
		fog.New(env, objects),
		variants.New(env, variants.Others{Compare: p.comparing.WithVariant, Compared: p.comparing.IsWithVariant, Merge: p.comparing.MergeVariant}),
		p.comparing.Feature(),
		reverb.New(env),
		notes.New(env, objects),
		presets.New(env),
		budget.New(env, p.export.VoxOptions),
		help.New(env),
		p.files.Quitting(),
	}
}
