package exchange

import (
	"cmp"
	"fmt"
	"slices"

	"karst/internal/words"
	"karst/scene"
	"karst/world"
)

// loseObjects returns a sentence that names those of a document's objects that suffer something, or none if none does.
func loseObjects(d *scene.Document, sentence string, suffers func(scene.Placed) bool) []string {
	var names []string
	for o := range d.Objects.All() {
		if suffers(d.Objects.Place(o)) {
			names = append(names, fmt.Sprintf("%s %.40q", o.Kind.Name, o.Name))
		}
	}
	if names == nil {
		return nil
	}
	return []string{sentence + ": " + words.FirstFew(names) + "."}
}

// objectLosses lists the hidden objects, and those that are neither voxels nor taken by a format. That lists its own losses of those it takes.
func objectLosses(d *scene.Document, extension string, takes func(scene.Placed) bool) []string {
	return slices.Concat(
		loseObjects(d, "Hidden objects are left out", func(p scene.Placed) bool { return !p.Shown && !takes(p) }),
		loseObjects(d, "These objects are not written to a "+extension, func(p scene.Placed) bool { return p.Shown && p.Kind.Stamp == nil && !takes(p) }),
	)
}

// reviewLosses names what is for a level's makers, which only a project holds.
func reviewLosses(d *scene.Document) (losses []string) {
	if d.Objects.Count(scene.Note) > 0 {
		losses = append(losses, "Notes are left out.")
	}
	if len(d.Variants) > 1 {
		losses = append(losses, fmt.Sprintf("Of the variants, only %.40q is written.", d.VariantName()))
	}
	return losses
}

func shownLight(p scene.Placed) bool { return p.Kind == scene.Light && p.Shown }

// bakeLosses names what the look shows and a bake cannot hold, as it follows the eye or is finer than a voxel.
func bakeLosses(d *scene.Document) []string {
	var left []string
	note := func(shows bool, what string) {
		if shows {
			left = append(left, what)
		}
	}
	l := d.WithFog(d.Look)
	note(l.Light.Headlamp > 0, "the headlamp")
	note(l.Fog.High.Density > 0 || l.Fog.Ground.Density > 0 || len(l.Fog.Volumes()) > 0, "fog")
	note(l.Surface.Textured(), "the rock's texture")
	note(l.Surface.Stylised, "the stylised fill light")
	if left == nil {
		return nil
	}
	return []string{"These parts of the look are not baked: " + words.FirstFew(left) + "."}
}

// lightLosses names the lights that a format with only steady point and spot lights changes.
func lightLosses(d *scene.Document) []string {
	shining := func(has func(world.Lamp) bool) func(scene.Placed) bool {
		return func(p scene.Placed) bool { return shownLight(p) && p.Get("on").On() && has(scene.LampOf(p)) }
	}
	return slices.Concat(
		loseObjects(d, "Area lights become spot lights that give as much light", shining(func(l world.Lamp) bool { return l.Area.Shape != world.NoArea })),
		loseObjects(d, "These lights do not flicker", shining(world.Lamp.Flickers)),
	)
}

// soundLosses names the sounds whose recordings only a project holds.
func soundLosses(d *scene.Document) []string {
	return loseObjects(d, "These sounds have the names of their files, and not the recordings", func(p scene.Placed) bool {
		return p.Kind == scene.Sound && p.Shown && p.Get(scene.SoundFile.Key).File().Contents != nil
	})
}

// textureLosses names the materials that have a texture of their own, which only a project holds.
func textureLosses(table world.Materials) []string {
	var names []string
	for id, m := range table {
		if m.Texture.Own() {
			names = append(names, fmt.Sprintf("%.40q", cmp.Or(m.Name, fmt.Sprint("Material ", id))))
		}
	}
	if names == nil {
		return nil
	}
	return []string{"These materials lose their textures, and keep their average colours: " + words.FirstFew(names) + "."}
}

// reverbLosses is for a file with no reverb zones. It speaks only of a document whose sound has been worked on.
func reverbLosses(d *scene.Document) []string {
	if d.Objects.Count(scene.Sound) == 0 && !slices.ContainsFunc(d.World.Materials, func(m world.Material) bool { return m.Sound.Own }) {
		return nil
	}
	return []string{"How the rooms ring and what the materials absorb is left out; a .glb can have reverb zones."}
}

// waterLosses says what a file does not keep of running water. Only a .glb has its currents.
func waterLosses(w *world.World, currents bool) (losses []string) {
	if slices.ContainsFunc(w.Layers, func(l world.Layer) bool { return l.IsWater() && !l.Hidden }) {
		losses = append(losses, "Springs and rivers become their water as it lies now, without its mist and its wet banks.")
	}
	if !currents && slices.ContainsFunc(w.Materials, world.Material.Runs) {
		losses = append(losses, "Water loses its currents and its foam; a .glb keeps them.")
	}
	return losses
}
