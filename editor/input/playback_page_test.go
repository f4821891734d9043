package input

import (
	"os"
	"strings"
	"testing"
)

func TestThePlaybackPageHasEveryCommandAndAnExampleThatPlays(t *testing.T) {
	text, err := os.ReadFile("../../docs/playback.md")
	if err != nil {
		t.Fatal(err)
	}
	_, example, _ := strings.Cut(string(text), "```playback")
	example, page, _ := strings.Cut(example, "```")
	// Three keys of two frames, two drags of eleven, a press, a wait and a release.
	if frames, err := ParsePlayback(strings.NewReader(example)); err != nil || len(frames) != 3*2+2*11+1+30+1 {
		t.Errorf("the example has %d frames; %v", len(frames), err)
	}
	_, err = ParsePlayback(strings.NewReader("wiggle"))
	_, commands, _ := strings.Cut(err.Error(), "; use ")
	for command := range strings.SplitSeq(strings.Replace(commands, " or", ",", 1), ", ") {
		if !strings.Contains(page, "`"+command+" ") {
			t.Errorf("the page lacks the command %q", command)
		}
	}
	for _, name := range padButtonNames {
		if !strings.Contains(page, "`"+name+"`") {
			t.Errorf("the page lacks the pad's button %q", name)
		}
	}
}
