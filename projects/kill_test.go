package projects

import (
	"bufio"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"
)

// setting returns a number from the environment, for the long form of a test.
func setting(name string, usual int) int {
	if n, err := strconv.Atoi(os.Getenv(name)); err == nil {
		return n
	}
	return usual
}

// child returns a command that runs one test of this binary with dir in its environment.
func child(test, dir string, env ...string) *exec.Cmd {
	cmd := exec.Command(os.Args[0], "-test.run=^"+test+"$", "-test.v")
	cmd.Env = append(append(os.Environ(), "KARST_TEST_CHILD="+dir), env...)
	return cmd
}

func placeIn(dir string) place {
	return place{filepath.Join(dir, "cave.karst"), filepath.Join(dir, "recovery")}
}

// editUntilKilled prints what it is promised: "journalled N" and "saved N" for move N.
// It prints "saving N" before it asks for a save. Odd seeds begin untitled.
func editUntilKilled(p place, seed uint64) {
	e, r := newEditor(seed), rand.New(rand.NewPCG(seed, 1))
	var session *Session
	if seed%2 == 1 {
		session = must(Begin(p.recovery, "", e.state, newStore()))
	} else {
		var err error
		session, e.state, _, err = Open(p.recovery, p.path, newStore())
		must(0, err)
	}
	fmt.Println("ready 0")
	var last *Saving
	for {
		e.move()
		session.Record(e.state)
		if r.IntN(2) == 0 {
			must(0, session.Flush())
			fmt.Println("journalled", e.moves)
		}
		if r.IntN(6) > 0 {
			continue
		}
		if last != nil {
			must(0, last.Wait())
		}
		fmt.Println("saving", e.moves)
		if session.Path() == "" || r.IntN(5) == 0 {
			last = session.SaveAs(p.path, e.state)
		} else {
			last = session.Save(e.state)
		}
		go func(saving *Saving, move int) {
			must(0, saving.Wait())
			fmt.Println("saved", move)
		}(last, e.moves)
	}
}

// isMove checks a state against a replay of the moves it claims to follow, and returns their number.
func isMove(t *testing.T, s State, seed uint64) int {
	t.Helper()
	e := newEditor(seed)
	for e.moves < int(s.View.FOV) {
		e.move()
	}
	ok(t, difference(s, e.state))
	return e.moves
}

// KARST_KILLS=200 is the long form.
func TestKilledAtRandom(t *testing.T) {
	if dir := os.Getenv("KARST_TEST_CHILD"); dir != "" {
		editUntilKilled(placeIn(dir), uint64(setting("KARST_TEST_SEED", 0)))
	}
	rounds, midSave, midCommit, recoveries := setting("KARST_KILLS", 12), 0, 0, 0
	for seed := range uint64(rounds) {
		dir := t.TempDir()
		p := placeIn(dir)
		if seed%2 == 0 {
			ok(t, Write(context.Background(), p.path, newEditor(seed).state, nil))
		}
		said := killAfter(t, child(t.Name(), dir, fmt.Sprint("KARST_TEST_SEED=", seed)), time.Duration(rand.New(rand.NewPCG(seed, 2)).IntN(400_000))*time.Microsecond)
		if slices.Max(said["saving"]) > slices.Max(said["saved"]) {
			midSave++
		}
		if _, err := os.Stat(p.path + "-journal"); err == nil {
			midCommit++
		}
		newest := 0
		if _, err := os.Stat(p.path); err == nil || seed%2 == 0 || slices.Max(said["saved"]) > 0 {
			s, _, err := Read(p.path, nil)
			ok(t, err)
			if newest = isMove(t, s, seed); newest < slices.Max(said["saved"]) || !slices.Contains(said["saving"], newest) {
				t.Fatalf("seed %d: the file has move %d, after %v", seed, newest, said)
			}
			if report, err := Check(p.path); err != nil {
				t.Fatalf("seed %d: %v %q", seed, err, report.Notes)
			}
		}
		for _, r := range must(Recoverable(p.recovery)) {
			session, s, report := recovered(t, r)
			if len(report.Notes) > 0 || session.Path() != r.Project {
				t.Fatalf("seed %d: %q", seed, report.Notes)
			}
			newest, recoveries = max(newest, isMove(t, s, seed)), recoveries+1
			ok(t, session.SaveAs(p.path, s).Wait())
			ok(t, session.Close())
			p.holds(t, s)
		}
		if newest < slices.Max(said["journalled"]) {
			t.Fatalf("seed %d: move %d is the newest to be had, after %v", seed, newest, said)
		}
	}
	t.Logf("%d kills: %d during a save, %d inside a transaction on the project, %d with work to recover", rounds, midSave, midCommit, recoveries)
}

// killAfter returns the numbers that the child printed, by the word before them.
func killAfter(t *testing.T, cmd *exec.Cmd, delay time.Duration) map[string][]int {
	cmd.Stderr = os.Stderr
	lines := bufio.NewScanner(must(cmd.StdoutPipe()))
	ok(t, cmd.Start())
	said := map[string][]int{"journalled": {0}, "saving": {0}, "saved": {0}}
	for lines.Scan() {
		var word string
		var move int
		if _, err := fmt.Sscan(lines.Text(), &word, &move); err == nil {
			said[word] = append(said[word], move)
		}
		if word == "ready" {
			time.AfterFunc(delay, func() { _ = cmd.Process.Kill() })
		}
	}
	if err := cmd.Wait(); said["ready"] == nil || cmd.ProcessState.ExitCode() == 2 {
		t.Fatalf("the child failed by itself: %v", err)
	}
	return said
}

func TestPagesLeftBeyondTheEndByAKillAreNoDamage(t *testing.T) {
	p := placeIn(t.TempDir())
	ok(t, Write(context.Background(), p.path, newEditor(1).state, nil))
	whole := must(os.ReadFile(p.path))
	for extra, damaged := range map[int]bool{2 * 4096: false, 100: true} {
		ok(t, os.WriteFile(p.path, slices.Concat(whole, whole[:extra]), 0o600))
		if _, err := Check(p.path); (err != nil) != damaged {
			t.Errorf("with %d bytes more: %v", extra, err)
		}
	}
}
