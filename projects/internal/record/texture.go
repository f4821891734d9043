package record

import (
	"karst/world"
)

func (l *Ledger) texture(w *writer, t world.Texture) {
	var none world.Image
	w.bytes(byte(t.Pattern))
	w.singles(t.Size, t.Strength, t.Relief)
	w.flags(t.Maps[world.ColourMap] != none, t.Maps[world.HeightMap] != none, t.Maps[world.NormalMap] != none, t.GreenDown)
	for _, image := range t.Maps {
		if image == none {
			continue
		}
		name, contents := image.File()
		w.text(name)
		if l.known[image] == nil {
			l.remember(image, l.contents(&contents))
		}
		w.ref(l.known[image])
	}
}

// An imageKey is a name for some contents that have been read.
type imageKey struct {
	name     string
	contents *string
}

// texture leaves out an image whose contents are lost.
func (l *loader) texture(r *reader) world.Texture {
	t := world.Texture{Pattern: world.Pattern(r.byte()), Size: r.single(), Strength: r.single(), Relief: r.single()}
	var has [len(t.Maps)]bool
	r.flags(&has[world.ColourMap], &has[world.HeightMap], &has[world.NormalMap], &t.GreenDown)
	for place := range t.Maps {
		if !has[place] {
			continue
		}
		key := imageKey{name: r.text()}
		if key.contents = l.carried(r, key.name); key.contents == nil {
			continue
		}
		if l.images == nil {
			l.images = map[imageKey]world.Image{}
		}
		if _, known := l.images[key]; !known { // making one reads all of it
			l.images[key] = world.NewImage(key.name, *key.contents)
		}
		t.Maps[place] = l.images[key]
	}
	return t.Clamped()
}
