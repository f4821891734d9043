package app

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"karst/procgen/script"
	"karst/projects"
	"karst/scene"
	"karst/world"
)

func TestRunTellsScriptsOfOneNameApart(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, folder := range []string{"one/src", "other"} {
		if err := os.MkdirAll(folder, 0o700); err != nil {
			t.Fatal(err)
		}
	}
	want := func(project string, voxels int64) {
		t.Helper()
		if info := infoOf(t, project); info.Voxels != voxels {
			t.Errorf("got %d voxels in %+v, not %d", info.Voxels, info.Layers, voxels)
		}
	}
	const dot = `fill(sphere((%d, 0, 0), 1), material("Dot", "#ffffff"))` // of 8 voxels
	writeFile(t, "one/src/post.star", postScript)
	writeFile(t, "other/dot.star", fmt.Sprintf(dot, 20))
	writeFile(t, "one/dot.star", fmt.Sprintf(dot, 30))
	succeed(t, "new one/w.karst --template empty")
	for _, path := range []string{"one/src/post.star", "other/dot.star", "one/dot.star"} {
		succeed(t, "run one/w.karst "+path)
	}
	want("one/w.karst", 5+8+8)

	if err := os.Rename("one", "two"); err != nil {
		t.Fatal(err)
	}
	succeed(t, "run two/w.karst two/src/post.star --set height=2")
	want("two/w.karst", 2+8+8)

	if err := os.Rename("other", "third"); err != nil {
		t.Fatal(err)
	}
	writeFile(t, "third/dot.star", `fill(box((40, 0, 0), (41, 1, 1)), material("Dot", "#ffffff"))`)
	if status, _, said := command(t, "run two/w.karst third/dot.star"); status != exitFailure || !strings.Contains(said, `--layer "dot"`) {
		t.Errorf("status %d: %s", status, said)
	}
	succeed(t, "run two/w.karst third/dot.star --layer dot")
	want("two/w.karst", 2+1+8)
	succeed(t, "run two/w.karst two/src/post.star --new-layer")
	want("two/w.karst", 5+1+8)
}

// BenchmarkRun updates one script layer of many, which came in one step or in a step each.
func BenchmarkRun(b *testing.B) {
	for _, history := range []bool{false, true} {
		for _, layers := range []int{100, 1000} {
			b.Run(fmt.Sprintf("history=%v/layers=%d", history, layers), func(b *testing.B) {
				b.Chdir(b.TempDir())
				d := scene.New(world.New())
				steps := []scene.Step{{Label: "New", Document: d}}
				for i := range layers {
					name := fmt.Sprintf("%d.star", i)
					if err := os.WriteFile(name, fmt.Appendf(nil, `fill(sphere((%d, 0, 0), 3), material("M", "#806040"))`, 9*i), 0o600); err != nil {
						b.Fatal(err)
					}
					d, _, _ = must(script.Load(b.Context(), name, script.Options{})).AddTo(b.Context(), d)
					steps = append(steps, scene.Step{Label: name, Document: d})
				}
				state := projects.NewState(d)
				if history {
					state.Steps, state.At = steps, layers
				}
				if err := projects.Write(b.Context(), "w.karst", state, nil); err != nil {
					b.Fatal(err)
				}
				b.ReportAllocs()
				for b.Loop() {
					var said strings.Builder
					if run([]string{"run", "w.karst", "0.star"}, &env{ctx: b.Context(), stdout: &said, stderr: &said}) != 0 {
						b.Fatal(said.String())
					}
				}
			})
		}
	}
}
