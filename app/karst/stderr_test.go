package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheDialogGetsTheLastLinesAndStandardErrorGetsAll(t *testing.T) {
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	defer func(original *os.File) { os.Stderr = original }(os.Stderr)
	os.Stderr = log

	said := overhearStderr()
	written := strings.Repeat("karst: warning: again\n", 10_000) + "karst: a.vox: it is cut short\n"
	_, _ = fmt.Fprint(os.Stderr, written)
	if got, want := said(), strings.Repeat("warning: again\n", shownLines-1)+"a.vox: it is cut short"; got != want {
		t.Errorf("the dialog would say %q", got)
	}
	if logged, err := os.ReadFile(log.Name()); err != nil || string(logged) != written {
		t.Errorf("standard error got %d of %d bytes: %v", len(logged), len(written), err)
	}
}
