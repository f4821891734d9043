package projects

import (
	"cmp"
	"slices"

	"karst/internal/parallel"
	"karst/projects/internal/record"
	"karst/projects/internal/table"
	"karst/world"
)

// Read loads a project without taking it, so it works while an editor has the
// project open and on read-only media. Kept chunks are offered to store.
//
// Damage that leaves something to show is no error: see the report.
func Read(path string, store *world.Store) (State, Report, error) { return ReadAs(path, path, store) }

// ReadAs is [Read] for another version of the project at the path at. The files that it follows are found as if it were there.
func ReadAs(at, path string, store *world.Store) (State, Report, error) {
	p, err := loadBy(newLocator(at), path, store, trusting)
	if err != nil {
		return State{}, Report{}, named(path, err)
	}
	return p.state, p.report, nil
}

// Check verifies every stored byte: SQLite's structure, each row's checksum, that
// no row is missing, and that all voxels unpack. The error is nil only if the
// project is whole. If it is damaged but opens, the error is [ErrDamaged] and the
// report's notes say how. Stale kept chunks are noted, and are no damage. A visible
// layer whose script fails is an error too, and so is [ErrMissingFile].
func Check(path string) (Report, error) {
	p, err := load(path, nil, unpacking)
	if err != nil {
		return Report{}, named(path, err)
	}
	if p.report.Damaged {
		return p.report, named(path, ErrDamaged)
	}
	return p.report, named(path, cmp.Or(p.state.World().Err(), p.report.missingError()))
}

// Thumbnail returns a project's PNG, or nil if it has none. It reads a few pages
// of the file, and waits if a save is being committed.
func Thumbnail(path string) (png []byte, err error) {
	err = view(table.Project, path, func(tx *table.Tx) (err error) {
		png, err = record.ReadThumbnail(tx)
		return err
	})
	return png, named(path, err)
}

// rigour is how much a load verifies. Checksums and tallies it always does.
type rigour int

const (
	skimming rigour = iota // only for what is lost, so no other file is read
	trusting
	structural // SQLite's structure too, which must be sound before it is written to
	unpacking  // and that every blob unpacks
)

// A loaded is a project as it was read.
type loaded struct {
	contents *record.Contents
	document *record.Loaded
	state    State
	kept     []record.StoredChunk
	stale    []world.ChunkKey
	lossy    bool // some of the user's data could not be read
	report   Report
}

func load(path string, store *world.Store, level rigour) (*loaded, error) {
	return loadBy(newLocator(path), path, store, level)
}

func loadBy(files *locator, path string, store *world.Store, level rigour) (*loaded, error) {
	p, sound := new(loaded), true
	err := view(table.Project, path, func(tx *table.Tx) (err error) {
		if p.contents, err = record.ReadContents(tx, level > trusting); err != nil {
			return err
		}
		if store != nil || level > trusting {
			p.kept, p.report.DamagedKept = record.ReadKept(tx)
		}
		sound = level <= trusting || tx.Sound()
		return nil
	})
	if err != nil {
		return nil, err
	}
	if level == unpacking {
		p.contents.DropMalformed()
		p.dropMalformedKept()
	}
	carry := newCarrier().read
	if level == skimming {
		carry = func(string) *string { return nil }
	}
	if p.document, p.state, err = files.load(p.contents, false, nil, carry); err != nil {
		return nil, err
	}
	r := &p.report
	r.FirstFormat = p.contents.Head.Version == 1
	p.lossy = p.document.Lost.Any() || !p.contents.Complete()
	switch {
	case p.document.Lost.Any():
		r.note("The project is damaged. Karst read all that it could.")
	case p.lossy:
		r.note("The project is damaged: records are missing, so some chunks may lack their latest edits.")
	case p.contents.Flawed || !sound:
		r.note("The project is damaged, but nothing in it is lost. Saving it mends the file.")
	}
	r.Damaged = len(r.Notes) > 0 || r.DamagedKept > 0
	r.noteLosses(p.document.Lost)
	r.noteMissing(p.state.Document().Settings)
	r.noteScripts(p.state.World())
	p.stale = offer(p.kept, p.state.World(), store)
	r.Kept, r.StaleKept = len(p.kept)-len(p.stale), len(p.stale)
	r.noteKept()
	return p, nil
}

func (p *loaded) dropMalformedKept() {
	malformed := parallel.Map(p.kept, func(k record.StoredChunk) bool {
		_, err := world.UnpackChunk(k.Packed)
		return err != nil
	})
	for i, bad := range slices.Backward(malformed) {
		if bad {
			p.kept = slices.Delete(p.kept, i, i+1)
			p.report.DamagedKept++
		}
	}
}

// offer gives the store the chunks that are current in w, and returns the others.
func offer(chunks []record.StoredChunk, w *world.World, store *world.Store) (stale []world.ChunkKey) {
	for _, k := range chunks {
		if f, worth := w.Fingerprint(k.Key); !worth || f != k.Fingerprint {
			stale = append(stale, k.Key)
		} else if store != nil {
			store.Offer(k.KeptChunk)
		}
	}
	return stale
}
