package main

import (
	"bufio"
	"io"
	"os"
	"strings"

	"karst/internal/crash"
)

// shownLines is the most that a message box takes. A failure's cause comes last.
const shownLines = 8

// overhearStderr passes standard error on until said is called, which gives its last lines.
func overhearStderr() (said func() string) {
	r, w, err := os.Pipe()
	if err != nil {
		return func() string { return "Karst has failed. Start it from a terminal to see why." }
	}
	original, heard := os.Stderr, make(chan string)
	os.Stderr = w
	crash.Go(func() {
		defer r.Close()
		var last []string
		for lines := bufio.NewReader(r); ; {
			line, err := lines.ReadString('\n')
			_, _ = io.WriteString(original, line) // on Windows there may be nowhere to write
			if line != "" {
				last = append(last[max(len(last)-shownLines+1, 0):], strings.TrimPrefix(line, "karst: "))
			}
			if err != nil {
				heard <- strings.ToValidUTF8(strings.TrimSpace(strings.Join(last, "")), "?")
				return
			}
		}
	})
	return func() string {
		os.Stderr = original
		_ = w.Close()
		return <-heard
	}
}
