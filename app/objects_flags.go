package app

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"karst/editor"
	"karst/scene"
	"karst/scene/property"
	"karst/sound/clip"
	"karst/vox/prefab"
	"karst/world"
)

// objectFlags are what add and set both take.
type objectFlags struct {
	Name   *string     `placeholder:"NAME" help:"One that no other object has."`
	At     *point      `placeholder:"X,Y,Z" help:"Where it is in the world, in voxels, whatever its parent."`
	Size   *point      `placeholder:"X,Y,Z" help:"The whole width of a volume or of fog, about its middle."`
	Turn   *turnFlag   `placeholder:"DEGREES" xor:"facing" help:"Its turn in the world: about Z, or as X,Y,Z about each in that order."`
	Target *point      `placeholder:"X,Y,Z" xor:"facing" help:"What a camera looks at, a light shines on as a spot, or anything else faces."`
	Scale  *float64    `placeholder:"FACTOR" help:"Its scale in the world. 1 is its own size."`
	Mirror *mirrorFlag `placeholder:"AXES" help:"The axes along which it is mirrored, as in xy, or none."`
	Point  []pathPoint `placeholder:"X,Y,Z[,RADIUS]" sep:"none" help:"A point of an array, of a path or, with a radius, of a tunnel or a river, in the world. Give each in order; they replace all that it had."`
	Parent string      `placeholder:"NAME" xor:"parent" help:"The object that it is in and moves with, by name or id."`
	Prefab string      `placeholder:"NAME" help:"The model of a prefab or an array: a built-in one, one in a prefab folder, or a .vox file."`
	prefabFolders
	Hidden *bool `help:"Leave it out of pictures and exports. --hidden=false shows it."`
	Locked *bool `help:"Refuse changes to it. --locked=false allows them."`
}

type prefabFolders struct {
	Prefabs []string `placeholder:"FOLDER" sep:"none" type:"existingdir" help:"A prefab folder besides the editor's. May be repeated."`
}

func (f prefabFolders) folders() []string {
	return append(editor.PrefabFolders(userDirs()), f.Prefabs...)
}

// shapes reports whether the flags change what a lock guards.
func (f objectFlags) shapes() bool {
	return f.At != nil || f.Size != nil || f.Turn != nil || f.Target != nil || f.Scale != nil || f.Mirror != nil || f.Point != nil || f.Prefab != ""
}

// parent is 0 if the flags name none.
func (f objectFlags) parent(d *scene.Document) (scene.ID, error) {
	if f.Parent == "" {
		return 0, nil
	}
	o, err := d.Objects.Find(f.Parent)
	if err != nil {
		return 0, fmt.Errorf("--parent: %w", err)
	}
	return o.ID, nil
}

// givePrefab returns the document with the materials of the model, and the parts that come with that.
func (f objectFlags) givePrefab(e *env, d *scene.Document, o *scene.Object) (*scene.Document, []scene.Object, error) {
	if f.Prefab == "" {
		return d, nil, nil
	}
	if !o.Kind.PlacesModel() {
		return nil, nil, usagef("a %s takes no --prefab", o.Kind.Name)
	}
	m, err := prefab.Find(e.ctx, f.Prefab, f.folders())
	if err != nil {
		return nil, nil, err
	}
	d, model, parts, err := m.AdoptFor(d, o.Kind)
	o.Prefab = model
	return d, parts, err
}

// shape changes the pose, which is in the world, the points and the properties of an object.
func (f objectFlags) shape(e *env, d *scene.Document, o *scene.Object, pairs []string) error {
	switch k := o.Kind; {
	case f.Size != nil && !k.Declares("size"):
		return usagef("a %s takes no --size", k.Name)
	case (f.Scale != nil || f.Mirror != nil) && !k.Scales:
		return usagef("a %s takes no --scale or --mirror", k.Name)
	case f.Point != nil && !k.HasPoints():
		return usagef("a %s takes no --point", k.Name)
	}
	if err := f.pose(o); err != nil {
		return usageError{err}
	}
	if f.Point != nil {
		var points []world.TunnelPoint
		for _, point := range f.Point {
			if o.Kind == scene.River && !point.sized {
				point.Radius = scene.RiverRadius
			} else if point.sized != (o.Kind == scene.Tunnel || o.Kind == scene.River) {
				return usagef("a tunnel's --point is X,Y,Z,RADIUS, and an array's or a path's is X,Y,Z")
			}
			points = append(points, point.TunnelPoint)
		}
		o.RunThrough(points)
	}
	if f.Size != nil {
		pairs = append([]string{"size=" + property.Vector(*f.Size).String()}, pairs...)
	}
	// The class comes first, as it decides what the other keys mean.
	if i := slices.IndexFunc(pairs, func(pair string) bool { return strings.HasPrefix(pair, scene.ClassKey+"=") }); i > 0 {
		pairs = append([]string{pairs[i]}, pairs...)
	}
	carried, heard := o.Get("look"), o.Get(scene.SoundFile.Key).File()
	if err := setEach(pairs, func(key, text string) error { return d.Set(o, key, text) }); err != nil {
		return usagef("%s: %v", o.Label(), err)
	}
	if file := o.Get(scene.SoundFile.Key).File(); file != heard && file.Path != "" {
		file, _, err := clip.Read(e.ctx, file.Path)
		o.Values = o.Values.With(scene.SoundFile.Key, property.FileValue(file))
		return err
	}
	if name := o.Get("look"); o.Kind == scene.Camera && name != carried && name.String() != "" {
		_, err := d.NamedLook(name.String())
		return err
	}
	return nil
}

func (f objectFlags) pose(o *scene.Object) error {
	if f.At != nil {
		o.Pose.At = *f.At
	}
	if f.Turn != nil {
		o.Pose.Turn = *f.Turn
	}
	if f.Target != nil {
		if err := o.AimAt(*f.Target); err != nil {
			return err
		}
	}
	if f.Scale != nil {
		o.Pose.Scale = *f.Scale
	}
	if f.Mirror != nil {
		o.Pose.Mirror = *f.Mirror
	}
	if err := o.Pose.Check(); err != nil {
		return fmt.Errorf("%s: %w", o.Label(), err)
	}
	return nil
}

// setEach passes on the two sides of each KEY=VALUE.
func setEach(pairs []string, set func(key, value string) error) error {
	for _, pair := range pairs {
		key, value, ok := strings.Cut(pair, "=")
		if !ok {
			return fmt.Errorf("a setting is KEY=VALUE, not %q", pair)
		}
		if err := set(strings.TrimSpace(key), strings.TrimSpace(value)); err != nil {
			return err
		}
	}
	return nil
}

// turnFlag is degrees about Z, or X,Y,Z.
type turnFlag [3]float64

func (t *turnFlag) UnmarshalText(text []byte) error {
	all := string(text)
	if !strings.Contains(all, ",") {
		all = "0,0," + all
	}
	if (*point)(t).UnmarshalText([]byte(all)) != nil {
		return fmt.Errorf("%q should be degrees about Z, as in 90, or about each axis, as in 0,15,90", text)
	}
	return nil
}

// mirrorFlag is some of the letters x, y and z, or none.
type mirrorFlag [3]bool

func (m *mirrorFlag) UnmarshalText(text []byte) error {
	letters := strings.ToLower(string(text))
	if letters != "none" && strings.Trim(letters, "xyz,") != "" {
		return fmt.Errorf("%q should be some of the axes x, y and z, as in xy, or none", text)
	}
	for axis, letter := range "xyz" {
		m[axis] = strings.ContainsRune(letters, letter)
	}
	return nil
}

// pathPoint is X,Y,Z or X,Y,Z,RADIUS in voxels.
type pathPoint struct {
	world.TunnelPoint
	sized bool
}

func (p *pathPoint) UnmarshalText(text []byte) (err error) {
	place := string(text)
	if p.sized = strings.Count(place, ",") > 2; p.sized {
		last := strings.LastIndex(place, ",")
		p.Radius, err = strconv.ParseFloat(strings.TrimSpace(place[last+1:]), 64)
		place = place[:last]
	}
	if err != nil || (*point)(&p.At).UnmarshalText([]byte(place)) != nil {
		return fmt.Errorf("%q should be a place and, for a tunnel, a radius, as in 10,-20,5,12", text)
	}
	return nil
}
