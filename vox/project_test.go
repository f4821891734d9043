package vox_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"karst/projects"
	"karst/scene"
	"karst/vox"
	"karst/world"
)

func TestAFileComesOutTheSameThroughAProject(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	ctx, folder := t.Context(), t.TempDir()
	export := func(d *scene.Document) []byte {
		p, err := vox.PlanDocument(ctx, d, world.NewView(d.World).Store, vox.ExportOptions{})
		check(err)
		paths, err := p.Write(ctx, filepath.Join(folder, "out.vox"), nil)
		check(err)
		file, err := os.ReadFile(paths[0])
		check(err)
		return file
	}
	for seed := range uint64(8) {
		file, path := vox.RandomFile(seed), filepath.Join(t.TempDir(), "saved.karst")
		f, err := vox.DecodeObjects(ctx, bytes.NewReader(file), int64(len(file)), vox.Options{})
		check(err)
		d, err := f.Document(ctx)
		check(err)
		check(projects.Write(ctx, path, projects.NewState(d), nil))
		saved, _, err := projects.Read(path, nil)
		if check(err); !bytes.Equal(export(saved.Document()), export(d)) {
			t.Errorf("file %d comes out otherwise", seed)
		}
	}
}
