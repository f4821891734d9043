package app

import (
	"strings"
	"testing"
)

func TestATableOfBlocksIsShownChangedAndUsed(t *testing.T) {
	inFolderWithPanel(t)
	succeed(t, "new a.karst --template rock")
	const export = "export a.karst a.schem --region=-20,-20,-40:20,20,-20 --scale 0.5 "
	lines := strings.Split(succeed(t, export+"--show-blocks"), "\n")
	name, _, _ := strings.Cut(lines[2], "=")
	writeFile(t, "t.toml", name+`= "calcite"`+"\n"+`"*" = "calcite"`)
	succeed(t, export+"--blocks t.toml")
	if info := infoOf(t, "a.schem"); len(info.Materials) != 1 || info.Materials[0].Block != "minecraft:calcite" || info.Size[0] != 20 {
		t.Errorf("the export is %+v", info)
	}
	for line, want := range map[string]string{
		"export a.karst a.vox --blocks t.toml": "for .schem", "export a.karst a.schem --scale 0": "from 0.02 to 16", "info a.schem --minecraft t.toml": "t.toml",
	} {
		if status, _, stderr := command(t, line); status == 0 || !strings.Contains(stderr, want) {
			t.Errorf("%s gives %d and %q", line, status, stderr)
		}
	}
}
