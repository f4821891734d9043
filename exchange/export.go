package exchange

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"karst/vox"
	"karst/vox/minecraft/blocks"
)

// A Plan is what an export will write. It holds the document as it was, so it stays true whatever is edited after.
type Plan struct {
	Format    *Format
	Extent    string          // its size in space, with the unit; may be empty
	Contents  []Count         // the chief one first
	Bytes     int64           // of all files; 0 if it is not known
	Estimated bool            // Bytes is not exact
	Summaries []string        // what each of the first files holds, in a few words
	Losses    []string        // a sentence for each thing that will not arrive as it is
	Blocks    []blocks.Choice // what each material becomes, in a format that [Format.HasBlocks]

	// paths is set if the plan decides the files' names. write puts none in place until all are whole.
	paths   func(target string) []string
	write   func(ctx context.Context, target string, progress func(float64)) error
	options Options
	empty   bool // it has no voxels, so it is no replacement for a file
}

// A Count is a number of things.
type Count struct {
	N    int64
	Noun string // singular
}

// Files are what an export does to the disk.
type Files struct {
	Writes   []string
	Replaces []string // those of Writes that are there
	Removes  []string // parts of an earlier export to the same name, which this one does not have
}

// Plan works out an export. It writes nothing. If the default region is past a limit, the error may be a [WholeError].
func (f *Format) Plan(ctx context.Context, d Document, o Options) (*Plan, error) {
	o.Values = o.Chosen()
	w := d.only(o.Layers)
	if err := w.Err(); err != nil {
		return nil, err
	}
	whole := d.current()
	if f.Holds != Project {
		d.State.Steps = slices.Clone(d.State.Steps)
		d.State.Steps[d.State.At].Document = whole.WithoutNotes()
	}
	p, err := f.plan(ctx, d, o)
	if _, over := errors.AsType[*vox.LimitError](err); over && !o.cuts() {
		err = wholeError(w, err)
	}
	if err != nil {
		return nil, err
	}
	p.Format, p.options = f, o
	if f.Holds != Project {
		p.Losses = slices.Concat(p.Losses, textureLosses(w.Materials), waterLosses(w, f == glbFormat), reviewLosses(whole))
	}
	if f.Holds != Project && f != voxFormat && (f != glbFormat || !o.Values.on(reverbZones)) {
		p.Losses = append(p.Losses, reverbLosses(whole)...)
	}
	p.empty = p.empty && !d.isBareVox()
	return p, nil
}

// CheckTarget is [Plan.Files] for what can be told before any work.
func (f *Format) CheckTarget(ctx context.Context, target string, o Options, g Guard) error {
	_, err := f.files(ctx, target, f.pathsOf(target, o), g)
	return err
}

func (f *Format) pathsOf(target string, o Options) []string {
	if f.paths == nil {
		return []string{target}
	}
	return f.paths(target, o)
}

// Files returns what writing to target would do and, if the guard refuses that, why.
func (p *Plan) Files(ctx context.Context, target string, g Guard) (Files, error) {
	writes := p.Format.pathsOf(target, p.options)
	if p.paths != nil {
		writes = p.paths(target)
	}
	files, err := p.Format.files(ctx, target, writes, g)
	if lost := slices.Concat(files.Replaces, files.Removes); err == nil && p.empty && !g.Force && len(lost) > 0 {
		err = &ReplaceError{[]Conflict{{lost[0], IsFuller}}}
	}
	return files, err
}

func (f *Format) files(ctx context.Context, target string, writes []string, g Guard) (Files, error) {
	var earlier, foreign []string
	if f.earlier != nil {
		earlier = f.earlier(ctx, target)
	}
	files := Files{Writes: writes}
	for _, path := range writes {
		if _, err := os.Stat(path); err == nil {
			files.Replaces = append(files.Replaces, path)
			// The user named only the target.
			if path != target && !slices.Contains(earlier, path) {
				foreign = append(foreign, path)
			}
		}
	}
	files.Removes = slices.DeleteFunc(earlier, func(path string) bool {
		return slices.ContainsFunc(writes, func(written string) bool { return sameFile(path, written) })
	})
	if f.IsFolder() {
		if err := checkFolder(target); err != nil {
			return files, err
		}
		writes = files.Replaces // the rest may be in folders that the export makes
	}
	return files, errors.Join(ctx.Err(), g.check(writes, files.Removes, foreign))
}

func checkFolder(path string) error {
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		return fmt.Errorf("%s: cannot write there: it is not a folder", path)
	}
	if info, err := os.Stat(filepath.Dir(filepath.Clean(path))); err != nil || !info.IsDir() {
		return fmt.Errorf("%s: the folder that it is to be in does not exist", path)
	}
	return nil
}

func sameFile(a, b string) bool { return a == b || destination(a) == destination(b) }

// Write writes the plan's files, and then removes the stale parts of an earlier export. A refusal,
// a failure to write or a cancelled ctx leaves what was there. progress may be nil.
func (p *Plan) Write(ctx context.Context, target string, g Guard, progress func(done float64)) (Files, error) {
	files, err := p.Files(ctx, target, g)
	if err == nil {
		err = p.write(ctx, target, progress)
	}
	if err != nil {
		return Files{}, err
	}
	for _, path := range files.Removes {
		if err = os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return files, fmt.Errorf("the export is written, but a part of an earlier one is left: %w", err)
		}
	}
	return files, nil
}

// withoutPaths makes a plan's write of a function that also returns a list.
func withoutPaths(write func(context.Context, string, func(float64)) ([]string, error)) func(context.Context, string, func(float64)) error {
	return func(ctx context.Context, target string, progress func(float64)) error {
		_, err := write(ctx, target, progress)
		return err
	}
}
