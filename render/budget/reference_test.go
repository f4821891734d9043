package budget

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"karst/internal/doctest"
)

func TestTheManualListsEveryLine(t *testing.T) {
	amounts := doctest.Head("key", "figure", "unit", "`integrated`", "`mid-range` (default)", "`high-end`")
	parts := doctest.Head("key", "work", "share")
	for _, s := range specs {
		cells := []string{"`" + s.key + "`", s.help}
		if s.share > 0 {
			parts += doctest.Row(append(cells, fmt.Sprintf("%.0f%%", 100*s.share))...)
			continue
		}
		cells = append(cells, s.group.Unit())
		for _, p := range Presets() {
			switch limit := (Budget{Preset: p}).Limit(s.key); {
			case limit == 0:
				cells = append(cells, "none")
			case limit < 1000:
				cells = append(cells, strconv.FormatFloat(limit, 'f', -1, 64))
			default:
				cells = append(cells, s.group.Format(limit))
			}
		}
		amounts += doctest.Row(cells...)
	}
	parts += doctest.Row("any other pass", "", fmt.Sprintf("%.0f%%", 100*otherShare))
	doctest.CheckPart(t, "../../docs/budgets.md", "limits, from go test ./render/budget -update", amounts)
	doctest.CheckPart(t, "../../docs/budgets.md", "shares, from go test ./render/budget -update", parts)
}

func TestTheManualListsTheCards(t *testing.T) {
	table := doctest.Head("for", "card", "TFLOPS") + doctest.Row("the reference", reference.Name, fmt.Sprint(reference.TFLOPS))
	for _, p := range Presets() {
		table += doctest.Row("`"+p.String()+"`", p.Card().Name, fmt.Sprint(p.Card().TFLOPS))
	}
	doctest.CheckPart(t, "../../docs/budgets.md", "cards, from go test ./render/budget -update", table)
}

// Projects and scripts hold these. The key of any pass is taken, so those need no list.
func TestTheKeysOfRelease1AreStillTaken(t *testing.T) {
	for key := range strings.FieldsSeq(`gpu.frame cpu.frame cpu.stream cpu.lights cpu.commands cpu.tools cpu.interface
		memory.voxels memory.picture memory.cache memory.chunks memory.kept memory.undo chunks.resident chunks.queued chunks.kept
		lights.placed lights.faces export.voxels export.tiles export.slots`) {
		if _, err := (Budget{}).With(key, 1); err != nil {
			t.Error(err)
		}
	}
	for name, want := range map[string]Preset{"integrated": Integrated, "mid-range": MidRange, "high-end": HighEnd} {
		if got, err := ParsePreset(name); err != nil || got != want {
			t.Errorf("%s is %v, %v", name, got, err)
		}
	}
}

func TestTheVoxelLimitIsWhatAFileHolds(t *testing.T) {
	const most = 1 << 31 / 4 // sizes are signed 32 bits, and a voxel takes four bytes
	for _, p := range Presets() {
		if limit := (Budget{Preset: p}).Limit("export.voxels"); limit > most || limit < 0.99*most {
			t.Errorf("%v allows %g", p, limit)
		}
	}
}
