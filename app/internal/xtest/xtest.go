// Package xtest gives tests an X server of their own, and xdotool to drive it.
package xtest

import (
	"bufio"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// Start starts an X server that keeps its screen in a file in folder, until the test ends or stop is called.
func Start(t *testing.T, folder string) (display string, stop func()) {
	t.Helper()
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp", "-noreset", "-fbdir", folder)
	out, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatalf("%v; on Debian and Ubuntu: sudo apt install xvfb xdotool", err)
	}
	stop = func() {
		_ = server.Process.Signal(os.Interrupt)
		_ = server.Wait()
	}
	t.Cleanup(stop)
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb did not start: %v", err)
	}
	return ":" + strings.TrimSpace(number), stop
}

// Environment returns that of a program on a display, with all its own files under home.
func Environment(display, home string) []string {
	return append(os.Environ(), "DISPLAY="+display, "WAYLAND_DISPLAY=", "GSETTINGS_BACKEND=memory", "NO_AT_BRIDGE=1", "GIO_USE_VFS=local",
		"XDG_DATA_HOME="+home, "XDG_CONFIG_HOME="+home, "XDG_STATE_HOME="+home)
}

// Do runs xdotool on the display that DISPLAY names, and returns what it printed.
func Do(t *testing.T, args ...string) string {
	t.Helper()
	out, err := exec.Command("timeout", append([]string{"60", "xdotool"}, args...)...).CombinedOutput()
	if err != nil {
		t.Fatalf("xdotool %q: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}
