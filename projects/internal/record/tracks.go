package record

import (
	"cmp"
	"slices"

	"github.com/zeebo/xxh3"

	"karst/scene"
	"karst/scene/property"
)

// tracks refers to each track of an owner, which is a kind's name or the look's.
func (l *Ledger) tracks(w *writer, owner string, tracks scene.Tracks, find func(key string) (property.Property, error)) {
	for _, t := range tracks {
		p, _ := find(t.Property) // a document is checked before it is stored
		p.Key = ""               // the track has it, once
		var own writer
		own.text(owner)
		own.text(t.Property)
		own.ref(list(l, kindValueKeys, t.Keys, func(w *writer, k scene.ValueKey) {
			w.signed(int64(k.Frame))
			w.bytes(byte(k.Ease))
			l.value(w, p, k.Value)
		}))
		w.ref(l.put(kindTrack, &own))
	}
}

// valueKey gives a choice as the text of its name.
func (l *loader) valueKey(r *reader) scene.ValueKey {
	return scene.ValueKey{Frame: l.frameNumber(r.signed()), Ease: scene.Ease(min(r.byte(), byte(scene.Hold))), Value: l.value(r).value}
}

// nextIsTrack reports whether a record's next reference is to a track.
func (l *loader) nextIsTrack(r *reader) bool {
	return len(r.refs) > 0 && l.rows[r.refs[0]].Kind == kindTrack
}

// tracks reads those that a record refers to next, and leaves out any that its owner cannot have.
func (l *loader) tracks(r *reader, find func(key string) (property.Property, error)) (tracks scene.Tracks) {
	for n := 0; l.nextIsTrack(r); n++ {
		if n == maxValues {
			r.fail()
			break
		}
		t := decode(l, r, r.ref(), kindTrack, l.track)
		if p, err := find(t.Property); err == nil && p.Key == t.Property && t.Check(p) == nil {
			tracks = tracks.With(t)
		} else {
			l.Mended++
		}
	}
	return tracks
}

func (l *loader) track(r *reader) scene.Track {
	owner, key := r.text(), r.text()
	keys := rising(l, l.valueKeys.read(l, r, xxh3.HashString(owner+key)), -1, func(k scene.ValueKey) int { return k.Frame })
	p, err := scene.LookProperty(key)
	if owner != scene.LookName {
		k := l.kind(r, owner)
		if k == nil || k.TakesClass && !k.Declares(key) {
			return scene.Track{Property: key, Keys: keys}
		}
		p, err = k.Properties.Find(key)
	}
	if cmp.Or(err, scene.Keyable(p)) != nil {
		l.unknown(r, owner+" "+key)
		return scene.Track{}
	}
	if slices.ContainsFunc(keys, func(k scene.ValueKey) bool { return p.Check(k.Value) != nil }) {
		keys = slices.Clone(keys) // other steps share them
		for i := range keys {
			keys[i].Value = l.declared(r, owner, p, storedValue{key, keys[i].Value})
		}
	}
	return scene.Track{Property: key, Keys: keys}
}
