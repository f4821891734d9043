package projects

import (
	"maps"
	"path/filepath"
	"slices"
	"testing"
)

func TestTheFixturesHoldAllOfTheFormat(t *testing.T) {
	for _, version := range []string{"v1", "v2"} {
		r := newSpecReader(t)
		for _, extension := range []string{Extension, journalSuffix} {
			for _, path := range must(filepath.Glob("testdata/" + version + "*" + extension)) {
				r.read(path)
			}
		}
		all := len(r.met)
		if maps.DeleteFunc(r.met, func(_ string, met bool) bool { return met }); len(r.met) > 0 || all == 0 {
			t.Errorf("no fixture of %s has %q", version, slices.Sorted(maps.Keys(r.met)))
		}
	}
}

func TestWhatIsWrittenFollowsTheFormat(t *testing.T) {
	p, r := written(t, everything()), newSpecReader(t)
	session, s := p.open(t)
	r.read(p.path)
	r.read(p.journalled(t, session, everythingUnsaved(s)))
}
