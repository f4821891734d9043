package vox

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"karst/scene"
	"karst/world"
)

func opened(t testing.TB, file []byte, frame int) *scene.Document {
	return must(must(DecodeObjects(t.Context(), bytes.NewReader(file), int64(len(file)), Options{Frame: frame})).Document(t.Context()))
}

func written(t testing.TB, p *ExportPlan) []byte {
	return must(os.ReadFile(must(p.Write(t.Context(), filepath.Join(t.TempDir(), "out.vox"), nil))[0]))
}

func exported(t testing.TB, d *scene.Document, o ExportOptions) ([]byte, *ExportPlan) {
	p := must(PlanDocument(t.Context(), d, world.NewView(d.World).Store, o))
	return written(t, p), p
}

func imported(t testing.TB, f *File, into *scene.Document, name string, at world.Pos) *scene.Document {
	d, _, err := f.ImportInto(t.Context(), into, name, at)
	return must(d, err)
}

func called(name string, o scene.Object) scene.Object {
	o.Name = name
	return o
}

func edited(d *scene.Document, name string, change func(*scene.Object)) *scene.Document {
	o := *must(d.Objects.Find(name))
	change(&o)
	return must(d.Put(o))
}

func node(id, child, layer int, attributes []byte, frames ...[]byte) []byte {
	return chunk("nTRN", ints(id), attributes, ints(child, -1, layer, len(frames)), slices.Concat(frames...))
}

// trimmings is one of everything that is no node.
func trimmings() []byte {
	order, colours := make([]byte, 256), make([]byte, 1024)
	for i := range order {
		order[i] = byte(7 * (i + 3))
		copy(colours[4*i:], []byte{byte(i), byte(3 * i), byte(200 - i), byte(255 - i%2)})
	}
	return slices.Concat(
		layer(0, "_name", "0", "_color", "255 0 0"), layer(1, "_name", "props", "_color", "0 9 0"), layer(2, "_name", "Gel\xe4nder", "_hidden", "1"),
		layer(3, "_name", "props"), layer(7, "_color", "1 2 3"), chunk("RGBA", colours), chunk("IMAP", order),
		chunk("MATL", ints(1), dict("_type", "_metal", "_rough", "0.25", "_metal", "0.5", "_sp", "1.4", "_emit", "0.3")),
		chunk("MATL", ints(2), dict("_type", "_media", "_d", "0.02", "_g", "-0.3")), chunk("MATL", ints(256), dict("_rough", "0.1")),
		chunk("rOBJ", dict("_type", "_bloom", "_mix", "0.5")), chunk("zZZz", []byte("later")),
		chunk("rCAM", ints(0), dict("_mode", "pers", "_focus", "0 0 0", "_angle", "0 0 0", "_radius", "0")),
		chunk("rCAM", ints(4), dict("_mode", "iso", "_focus", "1.5 2 3", "_angle", "-90 40 7", "_radius", "80", "_fov", "30")),
		chunk("NOTE", ints(32), make([]byte, 4*30), dict("Wood", "Glass")[4:]),
	)
}

// randomFile has nested and shared groups, copies that overlap across layers, hidden things, keyframes and model frames.
func randomFile(r *rand.Rand) []byte {
	const models = 5
	var chunks [][]byte
	for i := range models {
		size := world.Pos{1 + r.Int32N(7), 1 + r.Int32N(7), 1 + r.Int32N(7)}
		var voxels []byte
		for p := range (world.Box{Max: size}).Positions {
			if i > 0 && r.IntN(3) > 0 {
				voxels = append(voxels, byte(p[0]), byte(p[1]), byte(p[2]), byte(1+r.IntN(6)))
			}
		}
		chunks = append(chunks, model(int(size[0]), int(size[1]), int(size[2]), voxels...))
	}
	pose := func(frame int) []byte {
		first := r.IntN(3)
		return dict("_f", fmt.Sprint(frame), "_r", fmt.Sprint(first|(first+1+r.IntN(2))%3<<2|r.IntN(8)<<4), "_t", fmt.Sprint(r.IntN(9)-4, r.IntN(9)-4, r.IntN(9)-4))
	}
	var contents []int
	var place func(id, depth int)
	next := 0
	content := func(depth int) int {
		if len(contents) > 0 && r.IntN(4) == 0 {
			return contents[r.IntN(len(contents))]
		}
		next++
		id := next
		switch {
		case depth == 0 || depth < 3 && r.IntN(3) == 0:
			children := make([]int, 1+r.IntN(5))
			for i := range children {
				next++
				children[i] = next
				place(next, depth+1)
			}
			chunks = append(chunks, group(id, children...))
		case r.IntN(5) == 0:
			chunks = append(chunks, chunk("nSHP", ints(id), dict("_loop", "1"), ints(2, r.IntN(models)), dict("_f", "1"), ints(r.IntN(models)), dict("_f", "3")))
		default:
			chunks = append(chunks, shape(id, r.IntN(models)))
		}
		contents = append(contents, id)
		return id
	}
	place = func(id, depth int) {
		attributes, frames := dict(), [][]byte{pose(0)}
		switch r.IntN(8) {
		case 0:
			attributes = dict("_hidden", "1")
		case 1:
			frames = [][]byte{pose(r.IntN(2)), pose(4)}
		case 2, 3:
			attributes = dict("_name", fmt.Sprint(" caf\xe9 ", r.IntN(3)), "_other", "kept")
		}
		layer := []int{-1, 0, 0, 0, 1, 1, 1, 2, 3, 7}[r.IntN(10)]
		if id == 0 && r.IntN(3) > 0 {
			attributes, frames, layer = dict(), [][]byte{dict()}, -1
		}
		made := node(id, content(depth), layer, attributes, frames...)
		chunks = append(chunks, made)
	}
	place(0, 0)
	return voxFile(150+50*r.IntN(2), append(chunks, trimmings())...)
}

func TestFilesOpenAsTheyFlattenAndGoOutAsTheyCame(t *testing.T) {
	for seed := range uint64(60) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			file := randomFile(rand.New(rand.NewPCG(seed, 1)))
			d := opened(t, file, 0)
			for frame := range d.Objects.Frames() {
				want := cellsOf(must(decodeBytes(t, file, Options{Frame: frame})).World)
				d = must(d.AtFrame(t.Context(), frame))
				sameCells(t, cellsOf(d.World), want)
			}
			out, p := exported(t, d, ExportOptions{})
			if wantChanges(t, file, out); len(p.Losses) > 0 && p.Tiles > 0 {
				t.Errorf("losses %q", p.Losses)
			}
		})
	}
}

func study() []byte {
	return voxFile(200, solidModel(3), dot(2), dot(3),
		transform(0, 1, -1), group(1, 2, 4, 8, 10),
		node(2, 3, 1, dict("_name", "desk"), dict("_t", "10 0 0")), shape(3, 0),
		node(4, 5, 0, dict("_name", "shelf"), dict("_t", "0 20 0")), group(5, 6), node(6, 3, 1, dict("_name", "box"), dict("_r", "17")),
		node(8, 9, 0, dict("_name", "bird"), dict("_f", "0", "_t", "0 0 9"), dict("_f", "4", "_t", "8 0 9")),
		chunk("nSHP", ints(9), dict(), ints(2, 1), dict(), ints(2), dict("_f", "2")),
		node(10, 11, 0, dict("_name", "ghost", "_hidden", "1"), dict()), shape(11, 1), trimmings())
}

func TestAFileOpensAsObjects(t *testing.T) {
	d := opened(t, study(), 3)
	get := func(name string) *scene.Object { return must(d.Objects.Find(name)) }
	if desk, copied := get("desk"), get("box"); desk.Prefab != copied.Prefab || copied.Parent != get("shelf").ID || desk.Prefab.Canvas != box(-1, -1, -1, 2, 2, 2) {
		t.Errorf("the desk is %+v and the box %+v", desk, copied)
	}
	if bird := get("bird"); bird.Pose.At != [3]float64{6, 0, 9} || bird.ModelFrame != 1 || !get("ghost").Hidden || get("Camera 4").Kind != scene.Camera {
		t.Errorf("the bird is %+v", bird)
	}
	var names []string
	for _, l := range d.World.Layers {
		names = append(names, l.Name)
	}
	if !slices.Equal(names, []string{"Geländer", "props", "Layer 0", "props 2"}) || !slices.Equal(d.Palette.Notes, []string{"Glass", "Wood"}) || d.Palette.Order[0] != 21 {
		t.Errorf("the layers are %q and the palette %v", names, d.Palette)
	}
}

func TestAnEditChangesOnlyWhatItTouched(t *testing.T) {
	file := study()
	d := opened(t, file, 0)
	material := func(change func(*world.Material)) *scene.Document {
		m := d.World.Materials[1]
		change(&m)
		return d.WithWorld(d.World.WithMaterials(d.World.Materials.With(1, m)))
	}
	top := d.World.Layers[3]
	top.Name, top.Hidden = "furniture", true
	for _, c := range []struct {
		d             *scene.Document
		changed, says string
	}{
		{edited(d, "desk", func(o *scene.Object) { o.Name = "table" }), "root/0/0", "nTRN _name=table layer -1 1 key _t=10 0 0"},
		{edited(d, "shelf", func(o *scene.Object) { o.Pose.At[2], o.Pose.Turn[2] = 5, 90 }), "root/0/1", "key _r=17,_t=0 20 5 as"},
		{edited(d, "ghost", func(o *scene.Object) { o.Hidden = false }), "root/0/3", "nTRN _name=ghost layer"},
		{edited(d, "Camera 4", func(o *scene.Object) { o.Name = "Door" }), "rCAM4", "_karst_name=Door,_mode=iso"},
		{material(func(m *world.Material) { m.Roughness = 0.75 }), "MATL1", "_emit=0.3,_metal=0.5,_rough=0.75,_sp=1.4,_type=_metal"},
		{material(func(m *world.Material) { m.Colour[0] = 99 }), "RGBA", "[99 0 200 255 1 3 199 254"},
		{d.WithWorld(d.World.WithLayer(3, top)), "LAYR1", "_color=0 9 0,_hidden=1,_name=furniture"},
	} {
		out, _ := exported(t, c.d, ExportOptions{})
		wantChanges(t, file, out, c.changed)
		mentions(t, describe(out)[c.changed], c.says)
	}
}

func crate(size int32, material int) *world.Prefab {
	return &world.Prefab{Name: "crate", Voxels: fill(fill(worldOf(), box(-2, -1, 0, size-2, 2, 4), material), box(-2, -1, 4, -1, 0, 6), 2).Layers[0].Sculpt}
}

func put(name string, p *world.Prefab, at world.Pos) scene.Object {
	return called(name, scene.NewPrefab(world.Placement{Prefab: p, At: at}))
}

func ground() *scene.Document {
	return scene.New(fill(worldOf(stone, glass, world.Plain("wood", 90, 60, 0).With(world.Blocky)), box(-20, -20, -3, 20, 20, 1), 1))
}

func TestOwnObjectsGoOutLinkedAndComeBack(t *testing.T) {
	model := crate(5, 3)
	room, torch := called("room", scene.Group.New([3]float64{0.5, 2.5, 0})), put("torch", model, world.Pos{})
	torch.Parent, torch.Pose.At, torch.Pose.Turn[2], torch.Locked = room.ID, [3]float64{3.5, 0.5, 0}, 90, true
	flame, chest := called("flame", scene.Light.New([3]float64{0.25, 0, 7})), called("chest", scene.Marker.New([3]float64{1, 2, 3}))
	flame.Parent, flame.Pose.Turn[0] = torch.ID, 33
	must(0, flame.Set("type", "spot"))
	must(0, chest.Set("gold", "30"))
	d := must(ground().Put(room, torch, flame, chest, put("twin", model, world.Pos{-9, 0, 0})))
	file, p := exported(t, d, ExportOptions{})
	if want := []string{
		`Other programs will not show traits such as Blocky and Water, though Karst reads them back: "wood".`,
		`MagicaVoxel will not show these objects, though Karst reads them back: light "flame", marker "chest".`,
	}; !slices.Equal(p.Losses, want) || p.Tiles != 2 || p.Objects != 5 {
		t.Errorf("%d objects in %d models, and the losses %q", p.Objects, p.Tiles, p.Losses)
	}
	back := opened(t, file, 0)
	sameCells(t, looksOf(back.World, world.Pos{}), looksOf(d.World, world.Pos{}))
	for o := range d.Objects.All() {
		want, got := d.Objects.Place(o), back.Objects.Place(must(back.Objects.Find(o.Name)))
		if got.Kind != o.Kind || got.InWorld != want.InWorld || !got.Values.Equal(o.Values) || got.Locked != o.Locked || (got.Parent == 0) != (o.Parent == 0) {
			t.Errorf("%+v came back as %+v", o, got.Object)
		}
	}
	if a, b := must(back.Objects.Find("torch")), must(back.Objects.Find("twin")); a.Prefab != b.Prefab || a.Prefab.Name != "crate" || back.Objects.Len() != 5 {
		t.Errorf("%d objects, with the models %+v and %+v", back.Objects.Len(), a.Prefab, b.Prefab)
	}
	if rock := back.World.Layers[0]; !rock.Plain() || rock.Name != "Sculpt" || len(cellsOf(back.World.WithLayers(back.World.Layers[:1]))) != 40*40*4 {
		t.Errorf("the rock came back as %+v, or with holes", rock)
	}
	again, _ := exported(t, back, ExportOptions{})
	wantChanges(t, file, again)
}

func TestOnlyWhatTheFormatCannotSayIsFlattened(t *testing.T) {
	d := must(ground().Put(put("safe", crate(5, 3), world.Pos{-12, 9, 0}), put("it", crate(5, 3), world.Pos{})))
	change := func(key, value string) *scene.Document {
		return edited(d, "it", func(o *scene.Object) { must(0, o.Set(key, value)) })
	}
	stroke := func(op world.Op) *scene.Document {
		w := d.World.Push(world.Layer{Name: "Stroke"})
		return d.WithWorld(w.Apply(len(w.Layers)-1, world.Edit{Op: op, Shape: box(0, 0, 1, 1, 1, 9), Material: 1}))
	}
	const voxels = `These objects become plain voxels: prefab "it".`
	for name, c := range map[string]struct {
		d    *scene.Document
		o    ExportOptions
		loss string
	}{
		"turned":   {d: edited(d, "it", func(o *scene.Object) { o.Pose.Turn[2] = 30 }), loss: voxels},
		"scaled":   {d: edited(d, "it", func(o *scene.Object) { o.Pose.Scale = 2 }), loss: voxels},
		"wide":     {d: edited(d, "it", func(o *scene.Object) { o.Prefab = crate(257, 3) }), loss: voxels},
		"carving":  {d: change("mode", "carve"), loss: voxels},
		"replaces": {d: change("mode", "replace"), loss: `dug for good, and stays if they are moved: prefab "it".`},
		"dug into": {d: stroke(world.Erase), loss: voxels},
		"painted":  {d: stroke(world.Paint), loss: "tiles over the object"},
		"cut":      {d: d, o: ExportOptions{Region: box(-30, -30, -30, 0, 30, 30)}, loss: voxels},
		"named":    {d: edited(d, "it", func(o *scene.Object) { o.Name = strings.Repeat("it", 200) }), loss: "get another name"},
	} {
		t.Run(name, func(t *testing.T) {
			file, p := exported(t, c.d, c.o)
			mentions(t, p.Losses, c.loss)
			c.o.Flatten = true
			flat, _ := exported(t, c.d, c.o)
			sameCells(t, looksOf(must(decodeBytes(t, file, Options{})).World, world.Pos{}), looksOf(must(decodeBytes(t, flat, Options{})).World, world.Pos{}))
			if back := opened(t, file, 0).Objects; must(back.Find("safe")) == nil || (back.Len() == 1) != (c.loss == voxels) {
				t.Errorf("%d objects came back", back.Len())
			}
		})
	}
}

// Whatever is done to an opened file, its export flattens to the world, and each object comes back or is named as a loss.
func TestEditedScenesFlattenToTheWorld(t *testing.T) {
	for seed := range uint64(60) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(seed, 2))
			d := opened(t, randomFile(r), 0)
			for i := range 4 {
				d = randomEdit(r, d, i)
			}
			file, p := exported(t, d, ExportOptions{})
			want := looksOf(d.World, p.Shift)
			sameCells(t, looksOf(must(decodeBytes(t, file, Options{})).World, world.Pos{}), want)
			back := opened(t, file, 0)
			sameCells(t, looksOf(back.World, world.Pos{}), want)
			for o := range d.Objects.All() {
				if _, err := back.Objects.Find(o.Name); err != nil && strings.HasPrefix(o.Name, "edit") && !strings.Contains(fmt.Sprint(p.Losses), " more") {
					mentions(t, p.Losses, o.Name)
				}
			}
		})
	}
}

func randomEdit(r *rand.Rand, d *scene.Document, step int) *scene.Document {
	all := slices.SortedFunc(d.Objects.All(), scene.InOrder)
	o, w := *all[r.IntN(len(all))], d.World
	o.Name = fmt.Sprint("edit ", step)
	switch r.IntN(10) {
	case 0:
		o.Pose.At[r.IntN(3)] += float64(r.IntN(9)) / 2
	case 1:
		o.Pose.Turn[r.IntN(3)] += 45
	case 2:
		o.Hidden = !o.Hidden
	case 3:
		o.Isolated = true
	case 4:
		o.ID, o.Order, o.Parent = scene.NewID(), 0, 0
	case 5:
		parent := o.ID
		o = put(o.Name, crate(4, 5), randomPos(r, 4))
		o.Parent = parent
	case 6:
		i := r.IntN(len(w.Layers))
		l := w.Layers[i]
		l.Hidden = !l.Hidden
		return d.WithWorld(w.WithLayer(i, l))
	case 7:
		stack := slices.Clone(w.Layers)
		slices.Reverse(stack)
		return d.WithWorld(w.WithLayers(stack))
	default:
		w = w.Push(world.Layer{Name: o.Name})
		return d.WithWorld(w.Apply(len(w.Layers)-1, world.Edit{Op: []world.Op{world.Add, world.Erase, world.Paint}[r.IntN(3)], Shape: world.Cube(randomPos(r, 4), 3), Material: 9}))
	}
	return must(d.Put(o))
}

func TestAnImportIsOneGroupAndAddsNoCopiesOfMaterialsOrLayers(t *testing.T) {
	file := study()
	f := must(DecodeObjects(t.Context(), bytes.NewReader(file), int64(len(file)), Options{}))
	own := f.World.Materials[2].Appearance()
	own.Name = "mist"
	once := imported(t, f, scene.New(worldOf(own)), "study", world.Pos{5, 0, 0})
	sameCells(t, looksOf(once.World, world.Pos{}), looksOf(must(decodeBytes(t, file, Options{})).World, world.Pos{5, 0, 0}))
	twice := imported(t, f, once, "study", world.Pos{500, 0, 0})
	if w := twice.World; len(w.Materials) != 4 || len(w.Layers) != 3 || twice.Objects.CountChildren(0) != 2 || must(twice.Objects.Find("study 2")).Kind != scene.Group {
		t.Errorf("%d materials, %d layers and %d groups", len(w.Materials), len(w.Layers), twice.Objects.CountChildren(0))
	}
	if _, p := exported(t, twice, ExportOptions{}); strings.Contains(fmt.Sprint(p.Losses), "objects") {
		t.Errorf("two imports have %d models, and the losses %q", p.Tiles, p.Losses)
	}
	dug := twice.World.Push(world.Layer{Name: "Pit"})
	dug = dug.Apply(3, world.Edit{Op: world.Erase, Shape: world.Cube(world.Pos{-600, -100, -100}, 200)})
	if thrice := imported(t, f, twice.WithWorld(dug), "study", world.Pos{-500, 0, 0}); len(cellsOf(thrice.World)) != 3*len(cellsOf(once.World)) {
		t.Error("what was imported into a pit is dug away")
	}
}

func TestARecentredSceneIsImportedWhereItWas(t *testing.T) {
	far := must(scene.New(fill(worldOf(stone, glass), box(5000, 0, 0, 5003, 3, 3), 1)).Put(put("crate", crate(5, 1), world.Pos{5010, 0, 0})))
	file, p := exported(t, far, ExportOptions{})
	for range 2 { // and after it was opened and exported again
		f := must(DecodeObjects(t.Context(), bytes.NewReader(file), int64(len(file)), Options{}))
		sameCells(t, looksOf(imported(t, f, scene.New(world.New()), "far", world.Pos{}).World, world.Pos{}), looksOf(far.World, world.Pos{}))
		file, _ = exported(t, opened(t, file, 0), ExportOptions{})
	}
	mentions(t, p.Losses, "recentred")
}

func TestTooWideIsRefusedUnlessItCameSo(t *testing.T) {
	wide := scene.New(fill(worldOf(stone), box(0, 0, 0, 2001, 1, 1), 1))
	_, err := PlanDocument(t.Context(), wide, world.NewView(wide.World).Store, ExportOptions{})
	mentions(t, err, "too large", "2001 x 1 x 1", "--split", "--region", "--keep-positions")
	for _, at := range []string{"-3000 0 0", "3001 0 0"} {
		file := voxFile(150, dot(1), transform(0, 1, -1), group(1, 2, 4), transform(2, 3, -1, "_t", "3000 0 0"), shape(3, 0), transform(4, 3, -1, "_t", at))
		out, _ := exported(t, opened(t, file, 0), ExportOptions{})
		wantChanges(t, file, out)
	}
}

func TestWhatADocumentCannotHoldOpensFlattened(t *testing.T) {
	late := voxFile(150, dot(1), node(0, 1, -1, dict(), dict(), dict("_f", "2000000000", "_t", "9 0 0")), shape(1, 0))
	for cause, file := range map[string][]byte{"nest more than 256": nested(300), "keys": late} {
		f := must(DecodeObjects(t.Context(), bytes.NewReader(file), int64(len(file)), Options{}))
		mentions(t, f.Warnings, "flattened", cause)
		sameCells(t, cellsOf(must(f.Document(t.Context())).World), cells{{}: 1})
	}
}

func TestAPackIsAnAnimationAndOneFrameCanGoOutAlone(t *testing.T) {
	d := opened(t, voxFile(150, chunk("PACK", ints(3)), dot(1), dot(2), dot(3)), 1)
	whole, _ := exported(t, d, ExportOptions{})
	for frame := range 3 {
		sameCells(t, cellsOf(opened(t, whole, frame).World), cells{{}: world.MaterialID(1 + frame)})
	}
	one, p := exported(t, d, ExportOptions{Still: true})
	sameCells(t, cellsOf(opened(t, one, 0).World), cells{{}: 2})
	mentions(t, p.Losses, `without their animation: prefab "Model 1"`)
}
