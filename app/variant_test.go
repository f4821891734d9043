package app

import (
	"os"
	"slices"
	"strings"
	"testing"

	"karst/projects"
)

func TestVariantsFromTheCommandLine(t *testing.T) {
	inFolderWithProject(t)
	plain := infoOf(t, "a.karst").Hash
	succeed(t, "variant a.karst new Lit")
	succeed(t, "add a.karst prefab --prefab torch --name Torch --at 0,0,20")
	lit := infoOf(t, "a.karst").Hash
	succeed(t, "variant a.karst new Bare --from main")
	succeed(t, "variant a.karst rename Main First")
	if got := succeed(t, "variant a.karst"); got != "  First\n  Lit\n* Bare\n" || lit == plain {
		t.Errorf("the list is %q", got)
	}
	if info := infoOf(t, "a.karst --variant lit"); info.Hash != lit || !slices.Equal(info.Variants, []variantInfo{{"First", false}, {"Lit", true}, {"Bare", false}}) {
		t.Errorf("the variant Lit is %+v", info)
	}
	if text := succeed(t, "info a.karst"); !strings.Contains(text, "variant    \"Bare\", current\n") || !strings.Contains(text, plain) {
		t.Errorf("info says %s", text)
	}
	succeed(t, "export a.karst lit.karst --variant Lit")
	if _, _, said := command(t, "export a.karst lit.vox --variant Lit"); !strings.Contains(said, `only "Lit" is written`) {
		t.Errorf("the export says %q", said)
	}
	if got, want := infoOf(t, "lit.vox").Voxels, infoOf(t, "lit.karst"); got != want.Voxels || want.Hash != lit || len(want.Variants) != 3 {
		t.Errorf("the .vox has %d voxels, and the copy is %+v", got, want)
	}
	succeed(t, "variant a.karst switch Lit")
	succeed(t, "variant a.karst delete Bare")
	if info := infoOf(t, "a.karst"); info.Hash != lit || len(info.Variants) != 2 {
		t.Errorf("the project is %+v", info)
	}
	succeed(t, "variant a.karst delete Lit")
	before := string(must(os.ReadFile("a.karst")))
	for line, cause := range map[string]string{
		"variant a.karst delete First": "only variant", "variant a.karst new FIRST": "already", "variant a.karst switch Lit": `the project has "First"`,
		"variant a.karst new": "needs the name", "variant a.karst new Two words": "quotes", "variant a.karst rename First": "new one",
		"info a.karst --variant Lit": `no variant called "Lit"`,
	} {
		if status, _, said := command(t, line); status == 0 || !strings.Contains(said, cause) {
			t.Errorf("%s gave %d and %q", line, status, said)
		}
	}
	if string(must(os.ReadFile("a.karst"))) != before || infoOf(t, "a.karst").Hash != plain {
		t.Error("a refused command changed the project")
	}
}

func TestARegionOrAnObjectIsBroughtFromAVariant(t *testing.T) {
	inFolderWithProject(t)
	succeed(t, "variant a.karst new Lit")
	succeed(t, "add a.karst prefab --prefab torch --name Near --at 0,0,20")
	near := infoOf(t, "a.karst").Hash
	succeed(t, "add a.karst prefab --prefab torch --name Far --at 90,0,20")
	succeed(t, "variant a.karst bring Lit --into Main --region=-30,-30,0:30,30,60")
	if got := infoOf(t, "a.karst --variant Main").Hash; got != near || !infoOf(t, "a.karst").Variants[1].Current {
		t.Error("Main should have the near torch alone, and Lit should stay the current one")
	}
	if got := succeed(t, "diff a.karst a.karst --variant Main --variant Lit"); !strings.Contains(got, `"Far"`) || strings.Contains(got, `"Near"`) {
		t.Errorf("the two differ in %s", got)
	}
	succeed(t, "variant a.karst switch Main")
	succeed(t, "variant a.karst bring Lit --object Far")
	if infoOf(t, "a.karst").Hash != infoOf(t, "a.karst --variant Lit").Hash {
		t.Error("Main should have both torches")
	}
}

func TestACommandChangesAProjectThatAnEditorHasOpen(t *testing.T) {
	inFolderWithProject(t)
	session, _, _, err := projects.Open("", "a.karst", nil)
	open := must(session, err)
	defer func() { _ = open.Discard() }()
	succeed(t, "set a.karst look exposure.ev=1")
	if _, replaced, err := session.Replaced(); !replaced || err != nil {
		t.Error("the editor does not see the change", err)
	}
}

func TestANoteIsListedAndReachesNoGame(t *testing.T) {
	inFolderWithProject(t)
	t.Setenv("KARST_AUTHOR", "A reviewer")
	succeed(t, "add a.karst note --name Secret --at 1,2,3 --set text=Widen")
	succeed(t, "add a.karst marker --name Child --at 4,5,6 --parent Secret")
	succeed(t, "set a.karst Secret done=true")
	if got := succeed(t, "info a.karst"); !strings.Contains(got, `note       "Secret" at 1,2,3, by "A reviewer", done: "Widen"`) {
		t.Errorf("got %s", got)
	}
	for _, out := range []string{"a.glb", "a.vox"} {
		status, _, said := command(t, "export a.karst "+out+" --region=0,0,-2:8,8,8")
		written := string(must(os.ReadFile(out)))
		if status != 0 || !strings.Contains(said, "Notes are left out") || strings.Contains(written, "Secret") || strings.Contains(written, "Widen") || !strings.Contains(written, "Child") {
			t.Errorf("%s has the note or lacks the marker; the export said %q", out, said)
		}
	}
}
