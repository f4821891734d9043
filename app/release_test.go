package app

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"karst/projects"
)

// shownAtStep is a line of v2-history.jsonl: what `karst info --json` of release 2.0.0 printed when the step was made.
type shownAtStep struct {
	Hash    string
	Objects []struct {
		ID, Name, Kind, Parent string
		At                     [3]float64
		Properties             map[string]json.RawMessage
	}
}

func TestEveryStepOfRelease2sProjectIsAsThatShowedIt(t *testing.T) {
	const fixture = "../projects/testdata/v2-history"
	state, report, err := projects.Read(fixture+".karst", nil)
	lines := slices.Collect(bytes.Lines(must(os.ReadFile(fixture + ".jsonl"))))
	if err != nil || len(report.Notes) > 0 || len(state.Steps) != len(lines) {
		t.Fatalf("it opens with %v, %q and %d steps, and not %d", err, report.Notes, len(state.Steps), len(lines))
	}
	for i, line := range lines {
		path := filepath.Join(t.TempDir(), "step.karst")
		var got, want shownAtStep
		state.At = i
		must(0, projects.Write(t.Context(), path, state, nil))
		must(0, json.Unmarshal(line, &want))
		must(0, json.Unmarshal([]byte(succeed(t, "info --json --region=-64,-64,-64:128,128,128 "+path)), &got))
		for k := range min(len(got.Objects), len(want.Objects)) {
			now := got.Objects[k].Properties
			for key, value := range now {
				var compact bytes.Buffer
				must(0, json.Compact(&compact, value))
				if now[key] = compact.Bytes(); want.Objects[k].Properties[key] == nil {
					delete(now, key) // a later release may add properties
				}
			}
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("step %d, %s, is\n%s\nand was\n%s", i, state.Steps[i].Label, must(json.Marshal(got)), line)
		}
	}
}
