package projects

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"golang.org/x/sys/unix"

	"karst/scene"
	"karst/world"
)

// cpuSeconds is the time that this process has spent, which other work on the machine barely changes.
func cpuSeconds() float64 {
	var now unix.Timespec
	must(0, unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &now))
	return float64(now.Nano()) / 1e9
}

// BenchmarkStroke makes the same dig in turn in a project of 1,000 digs and in one
// of 10,000, and takes the CPU time of its journalling, its save, and the save with its kept chunks.
func BenchmarkStroke(b *testing.B) {
	type project struct {
		session *Session
		history *scene.History
		state   State
		seconds [3][]float64
	}
	var small, large project
	for digs, p := range map[int]*project{1000: &small, 10_000: &large} {
		p.session, p.state = written(b, site("rock", rock, digs)).open(b)
		p.history = p.state.History(1 << 40)
	}
	r := rand.New(rand.NewPCG(3, 3))
	for i := int32(0); b.Loop(); i++ {
		at := rock.Add(world.Pos{100 * i, 1000 + r.Int32N(64), r.Int32N(64)})
		for _, p := range []*project{&small, &large} {
			d := p.history.Document()
			p.history.Commit("Dig", d.WithWorld(dig(d.World, at, 40)))
			p.state.Steps, p.state.At = p.history.Steps(), p.history.At()
			start := cpuSeconds()
			p.session.Record(p.state)
			ok(b, p.session.Flush())
			p.seconds[0] = append(p.seconds[0], cpuSeconds()-start)
			start = cpuSeconds()
			saving := p.session.Save(p.state)
			ok(b, saving.Wait())
			p.seconds[1] = append(p.seconds[1], cpuSeconds()-start)
			ok(b, saving.WaitKept())
			p.seconds[2] = append(p.seconds[2], cpuSeconds()-start)
		}
	}
	for i, name := range []string{"journal", "save", "save+kept"} {
		b.ReportMetric(median(large.seconds[i])/median(small.seconds[i]), fmt.Sprint(name, "-large/small"))
		b.ReportMetric(1e3*median(large.seconds[i]), name+"-ms")
	}
	b.ReportMetric(0, "ns/op")
}
