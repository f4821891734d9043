package prefab

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"karst/internal/atomicfile"
	"karst/internal/regularfile"
	"karst/vox"
	"karst/vox/internal/slots"
	"karst/world"
)

// fileName returns the name of the .vox that a typed name is saved as.
func fileName(typed string) (string, error) {
	name, ok := regularfile.Name(typed, ".vox")
	if !ok {
		return "", errors.New("the prefab needs a name with a letter or digit in it")
	}
	return name, nil
}

func isVox(name string) bool { return strings.EqualFold(filepath.Ext(name), ".vox") }

// A Destination says where a prefab goes.
type Destination struct {
	Folder string // made if it is missing
	Name   string // as typed; characters that a file name cannot hold become "-"
}

// Path returns its file, which is absolute.
func (o Destination) Path() (string, error) {
	name, err := fileName(o.Name)
	if err != nil {
		return "", err
	}
	if o.Folder == "" {
		return "", errors.New("there is no prefab folder to save in; add one first")
	}
	return filepath.Abs(filepath.Join(o.Folder, name))
}

// Saved is the result of [Save].
type Saved struct {
	*Model          // as the library will read it
	Losses []string // a sentence for each thing that the file could not hold
}

func taken(path string) error {
	return fmt.Errorf("%s: %w; choose another name", path, fs.ErrExist)
}

// Save writes a model as a .vox, and makes its folder if need be. If there is a file at the path and replace is
// not set, the error is [fs.ErrExist]: ask the user, and call again. It may take long, so call it off the UI's goroutine.
func Save(ctx context.Context, m *Model, path string, replace bool) (saved Saved, err error) {
	if _, err := os.Lstat(path); err == nil && !replace {
		return saved, taken(path)
	}
	data, err := m.encode(ctx)
	if err == nil {
		saved.Model, err = decode(ctx, bytes.NewReader(data), int64(len(data)), path)
	}
	if err != nil {
		return saved, fmt.Errorf("cannot save the prefab: %w", err)
	}
	if had := len(m.Materials) - 1; had > slots.Count {
		saved.Losses = append(saved.Losses, fmt.Sprintf("Its %d materials were merged into the %d that a .vox holds.", had, slots.Count))
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return saved, err
	}
	write := func() error { return atomicfile.WriteBytes(path, data) }
	if replace {
		return saved, write()
	}
	return saved, claiming(path, write)
}

// claiming takes a path that must be free before write fills it, so that a file which has appeared meanwhile is not replaced.
func claiming(path string, write func() error) error {
	claim, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return taken(path)
	} else if err != nil {
		return err
	}
	_ = claim.Close() // nothing was written to it
	if err = write(); err != nil {
		_ = os.Remove(path) // the claim; the first error is the one to report
	}
	return err
}

func (m *Model) encode(ctx context.Context) ([]byte, error) {
	w := m.World().WithMaterials(indexed(m.Materials))
	plan, err := vox.Plan(ctx, world.NewView(w), vox.ExportOptions{})
	if err != nil {
		return nil, err
	}
	if plan.Bytes > maxFileBytes {
		return nil, fmt.Errorf("it would take %d MB, and the limit for a prefab is %d; save less, or export it", plan.Bytes>>20, maxFileBytes>>20)
	}
	folder, err := os.MkdirTemp("", "karst-prefab-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	paths, err := plan.Write(ctx, filepath.Join(folder, "prefab.vox"), nil)
	if err != nil {
		return nil, err
	}
	data, err := os.ReadFile(paths[0])
	if err != nil {
		return nil, err
	}
	n := noteOf(m, w.Materials)
	if m.Body != nil {
		if n.Nest, err = nestOf(ctx, m, data); err != nil {
			return nil, err
		}
	}
	return n.appendTo(data)
}

// indexed gives each material a palette index of its own, so that two which differ only in their traits stay two.
// Each keeps the one that it has if it can. If there are too many, none has any.
func indexed(table world.Materials) world.Materials {
	table = slices.Clone(table)
	var used [slots.Count + 1]bool
	for id := 1; id < len(table); id++ {
		if used[table[id].Slot] || len(table)-1 > slots.Count {
			table[id].Slot = 0
		}
		used[table[id].Slot] = true
	}
	for id := 1; id < len(table) && len(table)-1 <= slots.Count; id++ {
		if table[id].Slot == 0 {
			free := 1 + slices.Index(used[1:], false)
			table[id].Slot, used[free] = uint8(free), true
		}
	}
	return table
}

// Rename gives a prefab's file another name, as typed, in its folder, and returns its path. It replaces no other file.
func Rename(path, name string) (string, error) {
	to, err := Destination{Folder: filepath.Dir(path), Name: name}.Path()
	if err != nil || to == path {
		return to, err
	}
	old, err := os.Lstat(path)
	if err != nil {
		return "", err
	}
	move := func() error { return atomicfile.Rename(path, to) }
	if there, err := os.Lstat(to); err == nil && os.SameFile(old, there) && strings.EqualFold(path, to) { // where case does not count
		return to, move()
	}
	return to, claiming(to, move)
}
