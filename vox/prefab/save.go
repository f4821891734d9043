package prefab

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"

	"karst/vox"
	"karst/world"
)

// maxNameBytes leaves room under the 255 that file systems allow, and Windows's 260 for a whole path.
const maxNameBytes = 100

// reservedNames are devices on Windows, whatever their extension.
var reservedNames = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³]) *(\.|$)`)

// fileName returns the name of the .vox that a typed name is saved as. It is
// one visible file, valid on Linux, macOS and Windows: characters that are not
// become "-". It fails if nothing is left.
func fileName(typed string) (string, error) {
	name := strings.Join(strings.Fields(typed), " ")
	if isVox(name) {
		name = strings.TrimSuffix(name, filepath.Ext(name))
	}
	name = strings.Map(func(r rune) rune {
		if strings.ContainsRune(`<>:"/\|?*`, r) || !unicode.IsPrint(r) || r == unicode.ReplacementChar {
			return '-'
		}
		return r
	}, name)
	name = strings.TrimLeft(name, ". -")
	name = strings.TrimRight(strings.ToValidUTF8(name[:min(len(name), maxNameBytes)], ""), ". -")
	if name == "" {
		return "", errors.New("the prefab needs a name with a letter or digit in it")
	}
	if reservedNames.MatchString(name) {
		name = "_" + name
	}
	return name + ".vox", nil
}

func isVox(name string) bool { return strings.EqualFold(filepath.Ext(name), ".vox") }

// SaveOptions says where a prefab goes.
type SaveOptions struct {
	Folder    string // made if it is missing
	Name      string // as typed; characters that a file name cannot hold become "-"
	Overwrite bool   // replace a file of that name
}

// Saved is the result of [Save].
type Saved struct {
	Path   string   // absolute: the Source its model will have
	Losses []string // a sentence for each thing that a .vox could not hold
}

// Save writes the voxels of a selection as a .vox prefab. If the name is taken
// and Overwrite is not set, the error is [fs.ErrExist] and Saved.Path is that
// file: ask the user, and call again. It may take long, so call it off the UI's goroutine.
func Save(ctx context.Context, v world.View, selection world.Shape, o SaveOptions) (Saved, error) {
	name, err := fileName(o.Name)
	switch {
	case err != nil:
		return Saved{}, err
	case o.Folder == "":
		return Saved{}, errors.New("there is no prefab folder to save in; add one first")
	case selection == nil || selection.Bounds().Empty():
		return Saved{}, errors.New("nothing is selected; select some voxels first")
	}
	path, err := filepath.Abs(filepath.Join(o.Folder, name))
	if err != nil {
		return Saved{}, err
	}
	taken := fmt.Errorf("%s: %w; choose another name, or replace it", path, fs.ErrExist)
	if _, err := os.Lstat(path); err == nil && !o.Overwrite {
		return Saved{Path: path}, taken
	}
	plan, err := vox.Plan(ctx, v, vox.ExportOptions{Within: selection})
	if err == nil {
		err = checkSize(plan.Bounds)
	}
	if err == nil && plan.Bytes > maxFileBytes {
		err = fmt.Errorf("it would take %d MB, and the limit for a prefab is %d; select less, or export it", plan.Bytes>>20, maxFileBytes>>20)
	}
	if err != nil {
		return Saved{}, fmt.Errorf("cannot save the selection as a prefab: %w", err)
	}
	if err := os.MkdirAll(o.Folder, 0o777); err != nil {
		return Saved{}, err
	}
	if !o.Overwrite {
		// Claim the name, so that a file which appeared meanwhile is not replaced.
		claim, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if errors.Is(err, fs.ErrExist) {
			return Saved{Path: path}, taken
		} else if err != nil {
			return Saved{}, err
		}
		_ = claim.Close() // nothing was written to it
	}
	if _, err := plan.Write(ctx, path, nil); err != nil {
		if !o.Overwrite {
			_ = os.Remove(path) // the claim; the first error is the one to report
		}
		return Saved{}, err
	}
	return Saved{path, plan.Losses}, nil
}
