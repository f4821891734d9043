package exchange

import (
	"context"
	"fmt"
	"image"
	"slices"

	"karst/scene"
	"karst/vox/teardown"
)

var (
	shell = &Option{Flag: "shell", Row: "Shell of rock", Label: "solid", Most: teardown.MaxShell, Default: teardown.DefaultShell, Length: true,
		Help: "Keep rock only so many voxels deep, 8 by default and up to 64. With 0 it is solid throughout."}
	looseProps = &Option{Flag: "loose-props", Row: "Options", Label: "Loose props", Default: 1,
		Help: "Small prefabs that merely stand on the ground become bodies, which fall and can be picked up. On by default."}
	glowLights = &Option{Flag: "glow-lights", Row: "Options", Label: "Lights for what glows", Default: 1,
		Help: "Put lights by glowing voxels, which by themselves light nothing in the game. On by default."}
)

var teardownFormat = &Format{
	Name: "Teardown map", Holds: Voxels, Options: []*Option{shell, looseProps, glowLights}, plan: planTeardown,
	paths:   func(target string, _ Options) []string { return teardown.Paths(target) },
	earlier: func(_ context.Context, target string) []string { return teardown.EarlierFiles(target) },
}

var forTeardown = &Preset{Name: "teardown", Title: "Teardown", Format: teardownFormat,
	Help: "A folder for the game's mods, with the rock, props, lights, water and the spawn point."}

func planTeardown(ctx context.Context, d Document, o Options) (*Plan, error) {
	chosen := teardown.Options{
		Region: o.Region, Within: o.Within, Layers: o.Layers, Progress: o.Progress,
		Shell: o.Values.whole(shell), FixedProps: !o.Values.on(looseProps), GlowLights: o.Values.on(glowLights),
	}
	if o.Preview != nil {
		chosen.Preview = func(ctx context.Context) (image.Image, error) {
			return o.Preview(ctx, image.Pt(teardown.PreviewWidth, teardown.PreviewHeight))
		}
	}
	made, err := teardown.Plan(ctx, d.current(), d.Store, chosen)
	if err != nil {
		return nil, err
	}
	spawn, _ := d.current().Spawn()
	takes := func(o scene.Placed) bool {
		return o.Shown && (o.Object == spawn.Object || o.IsEntity() || o.Kind == scene.Light || o.Kind == scene.Sound || o.Kind == scene.Group || o.Kind == scene.Room)
	}
	return &Plan{
		Extent: dimensions(made.Bounds), Bytes: made.Bytes, paths: made.Paths, write: made.Write, empty: made.Voxels == 0,
		Contents:  []Count{{made.Voxels, "voxel"}, {int64(made.Shapes), "shape"}, {int64(made.Bodies), "prop"}, {int64(made.Lights), "light"}},
		Losses:    slices.Concat(made.Losses, objectLosses(d.current(), "map", takes), lightLosses(d.current()), soundLosses(d.current())),
		Summaries: []string{fmt.Sprintf("%d voxels in %d shapes; bodies: %d, lights: %d, boxes of water: %d", made.Voxels, made.Shapes, made.Bodies, made.Lights, made.Waters)},
	}, nil
}
