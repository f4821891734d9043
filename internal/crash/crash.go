// Package crash is what happens after a panic, on whichever goroutine: unsaved work is put on
// disk, a report is written, and the program ends with a message in place of a stack trace.
// Until [Catch] is called, as in a program that only imports Karst's packages, a panic is Go's own.
package crash

import (
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"sync"
	"time"
)

// rescuePatience is how long the end waits for a rescue, which the panic may have left without its goroutine.
const rescuePatience = 5 * time.Second

var process struct {
	sync.Mutex
	catching bool
	dir      string
	messages io.Writer
	rescue   func() error
	facts    map[string]string
}

// ending is held from the first panic to the exit, so that any later one waits there.
var ending sync.Mutex

// Catch makes a guarded panic end the program with status 1, a report in dir and a message.
func Catch(dir string, messages io.Writer) {
	process.Lock()
	defer process.Unlock()
	process.catching, process.dir, process.messages = true, dir, messages
}

// SetRescue names what puts unsaved work on disk. Any goroutine may call it. Nil is none.
func SetRescue(rescue func() error) {
	process.Lock()
	defer process.Unlock()
	process.rescue = rescue
}

// Note gives reports a fact, such as the GPU's name.
func Note(name, value string) {
	process.Lock()
	defer process.Unlock()
	if process.facts == nil {
		process.facts = map[string]string{}
	}
	process.facts[name] = value
}

// Go runs work on a new goroutine, guarded. Karst starts none in any other way.
func Go(work func()) {
	go func() {
		defer Guard()
		work()
	}()
}

// GoIn is [Go] as a task of a group.
func GoIn(group *sync.WaitGroup, work func()) {
	group.Go(func() {
		defer Guard()
		work()
	})
}

// Guard is deferred where a panic must go no further. After one it does not return.
func Guard() {
	process.Lock()
	catching := process.catching
	process.Unlock()
	if !catching {
		return
	}
	if cause := recover(); cause != nil {
		end(fmt.Sprint(cause), debug.Stack())
	}
}

func end(cause string, stack []byte) {
	ending.Lock()
	others := make([]byte, 1<<20) // a few hundred goroutines' worth
	others = others[:runtime.Stack(others, true)]
	process.Lock()
	dir, messages, rescue := process.dir, process.messages, process.rescue
	process.Unlock()

	work := rescued(rescue)
	where := ""
	if path, err := writeReport(dir, fmt.Sprintf("%spanic: %s\n\n%s\nAll goroutines:\n\n%s", work, cause, stack, others)); err == nil {
		where = "The details are in " + path + "\n"
	}
	_, _ = fmt.Fprintf(messages, "karst: internal error: %s\n%s%s", cause, work, where)
	os.Exit(1)
}

// rescued runs a rescue, and returns a line that says how it went, or "" if there is none.
func rescued(rescue func() error) string {
	if rescue == nil {
		return ""
	}
	outcome := make(chan error, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				outcome <- fmt.Errorf("%v", cause)
			}
		}()
		outcome <- rescue()
	}()
	var err error
	select {
	case err = <-outcome:
	case <-time.After(rescuePatience):
		err = fmt.Errorf("it was not written within %v", rescuePatience)
	}
	if err != nil {
		return fmt.Sprintf("The recovery journal may lack your last changes: %v.\n", err)
	}
	return "Any unsaved work is in the recovery journal, and Karst offers it at the next start.\n"
}
