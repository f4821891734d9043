package script

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"karst/scene"
	"karst/world"
)

var background = context.Background()

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func write(t testing.TB, path, text string) string {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

// prelude is on the first line of most test scripts, so their own lines count from 2.
const prelude = `red, green, blue = material("red", "#ff0000"), material("green", (0, 255, 0)), material("blue", "#0000ff")` + "\n"

func try(t testing.TB, text string) (*Generator, error) {
	dir := t.TempDir()
	return Load(background, write(t, filepath.Join(dir, "main.star"), prelude+text), Options{Folders: Folders{Project: dir}, Seed: 1})
}

func generate(t testing.TB, text string) *Generator {
	t.Helper()
	g, err := try(t, text)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func over(w *world.World, g *Generator) *world.World {
	d, _, err := g.AddTo(background, scene.New(w))
	return must(d, err).World
}

func replace(w *world.World, id world.LayerID, g *Generator) *world.World {
	return must(g.Replace(background, scene.New(w), id)).World
}

func build(t testing.TB, text string) world.View {
	t.Helper()
	return world.NewView(over(world.New(), generate(t, text)))
}

func summary(v world.View) world.Summary { return must(v.Summarise(background, v.World.Region())) }

func nameAt(v world.View, p world.Pos) string { return v.World.Materials.At(v.At(p)).Name }

func topScript(w *world.World) *Generator { return w.Layers[len(w.Layers)-1].Generator.(*Generator) }

// wantFault checks an error's place, given as file:line, and some of its words.
func wantFault(t *testing.T, err error, place, words string) {
	t.Helper()
	fault, ok := errors.AsType[*Error](err)
	if !ok || fault.Short() != place || !strings.Contains(fault.Message, words) {
		t.Errorf("got %v; want %s and %q", err, place, words)
	}
}
