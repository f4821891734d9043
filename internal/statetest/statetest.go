// Package statetest keeps tests out of the user's state folder, where a save notes paths.
package statetest

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"testing"

	"github.com/adrg/xdg"
)

// Main runs the tests with a state folder of their own.
func Main(m *testing.M) {
	dir := filepath.Join(os.TempDir(), "karst-state-"+rand.Text()) // made only if it is needed
	defer func() { _ = os.RemoveAll(dir) }()
	xdg.StateHome = dir
	m.Run()
}

// Move gives the rest of a test another state folder, as if on another machine.
func Move(t testing.TB, dir string) {
	before := xdg.StateHome
	t.Cleanup(func() { xdg.StateHome = before })
	xdg.StateHome = dir
}
