package app

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"karst/exchange"
	"karst/projects"
	"karst/scene"
	"karst/world"
)

// withDigs returns a state after more digs, each 8 m across and an undo step, in rows 6 m apart.
func withDigs(s projects.State, first, n int) projects.State {
	h := s.History(0)
	for i := first; i < first+n; i++ {
		w, top := h.Document().World.StrokeLayer()
		centre := world.Pos{int32(2000 + i%50*60), int32(2000 + i/50*60), int32(-2000 + i%7)}
		h.Commit("Dig", h.Document().WithWorld(w.Apply(top, world.Edit{Op: world.Erase, Shape: world.Sphere{Centre: centre, Radius: 40}})))
	}
	s.Steps, s.At = h.Steps(), h.At()
	return s
}

// BenchmarkOneStroke runs karst diff and karst merge as programs, on a project and on one ten times its size, in turn.
// Each side has made one stroke. It gives the medians of their times, start-up, reading and saving included.
func BenchmarkOneStroke(b *testing.B) {
	for _, digs := range []int{20, 200} {
		b.Run(fmt.Sprint(digs, "digs"), func(b *testing.B) {
			dirs := [2]string{branchedSite(b, digs), branchedSite(b, 10*digs)}
			times := map[string]*[2][]time.Duration{"diff-cpu": {}, "diff-wall": {}, "merge-cpu": {}, "merge-wall": {}}
			for b.Loop() {
				for size, dir := range dirs {
					copySynced(filepath.Join(dir, "ours"), filepath.Join(dir, "merged"))
					for _, line := range [][]string{{"diff", "base", "ours"}, {"merge", "base", "merged", "theirs"}} {
						cmd := exec.Command(must(os.Executable()), line...)
						cmd.Dir, cmd.Env, cmd.Stderr = dir, append(os.Environ(), "KARST_TEST_CLI=1"), os.Stderr
						start := time.Now()
						must(0, cmd.Run())
						wall, cpu := times[line[0]+"-wall"], times[line[0]+"-cpu"]
						wall[size], cpu[size] = append(wall[size], time.Since(start)), append(cpu[size], cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime())
					}
				}
			}
			median := func(all []time.Duration) float64 { return slices.Sorted(slices.Values(all))[len(all)/2].Seconds() }
			for name, of := range times {
				b.ReportMetric(1000*median(of[1]), name+"-ms")
				b.ReportMetric(median(of[1])/median(of[0]), name+"-ten/one")
			}
			b.ReportMetric(float64(must(os.Stat(filepath.Join(dirs[1], "ours"))).Size())/1e6, "file-MB")
		})
	}
}

func copySynced(from, to string) {
	source, target := must(os.Open(from)), must(os.Create(to))
	defer source.Close()
	must(io.Copy(target, source))
	must(0, target.Sync())
	must(0, target.Close())
}

// branchedSite returns a folder with a cavern that has some digs, and two copies that each have one more.
func branchedSite(b *testing.B, digs int) string {
	dir, store := b.TempDir(), world.NewStore(world.StoreOptions{})
	start := must(exchange.FromTemplate("cavern", 1))
	start = start.WithStep("Light", must(start.Document().Put(scene.Light.New([3]float64{}))))
	must(0, projects.Write(b.Context(), filepath.Join(dir, "base"), withDigs(start, 0, digs), store))
	for i, side := range []string{"ours", "theirs"} {
		copySynced(filepath.Join(dir, "base"), filepath.Join(dir, side))
		session, state, _, err := projects.Open("", filepath.Join(dir, side), store)
		must(0, must(session, err).Save(withDigs(state, digs+5*i, 1)).WaitKept())
		must(0, session.Close())
	}
	return dir
}
