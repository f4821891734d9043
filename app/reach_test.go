package app

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// ledgeVox writes a .vox of a floor 40 by 8, whose far half is 5 voxels higher.
func ledgeVox(t *testing.T) string {
	chunk := func(id string, content, children []byte) []byte {
		head, _ := binary.Append([]byte(id), binary.LittleEndian, []int32{int32(len(content)), int32(len(children))})
		return slices.Concat(head, content, children)
	}
	var voxels []byte
	for i := range 40 * 8 * 6 {
		if x, y, z := byte(i%40), byte(i/40%8), byte(i/320); z == 0 || x >= 20 {
			voxels = append(voxels, x, y, z, 1)
		}
	}
	size, _ := binary.Append(nil, binary.LittleEndian, []int32{40, 8, 6})
	count := binary.LittleEndian.AppendUint32(nil, uint32(len(voxels)/4))
	model := slices.Concat(chunk("SIZE", size, nil), chunk("XYZI", append(count, voxels...), nil))
	path := filepath.Join(t.TempDir(), "ledge.vox")
	if err := os.WriteFile(path, slices.Concat([]byte("VOX \x96\x00\x00\x00"), chunk("MAIN", nil, model)), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestReachCommand(t *testing.T) {
	path := ledgeVox(t)
	for _, c := range []struct {
		flags  string
		status int
		says   string
	}{
		{"--from=-20,0,-2 --to 19,0,3 --json", 0, `"reachable":false`},
		{"--from=-20,0,-2 --to 19,0,3 --json --step 5", 0, `"reachable":true,"length":39`},
		{"--from 19,0,3 --to=-20,0,-2", 0, "a walk of 39 voxels (3.9 m)"},
		{"--from 19,0,3 --to=-20,0,-2 --region 0,0,0:9,9,9 --json", 0, `"bounded":true`},
		{"--from 19,0,2 --to 19,0,3", 0, "inside rock"},
		{"--from 19,0,3", exitUsage, "--to"},
		{"--from 1.5,0,3 --to 19,0,3", exitUsage, "whole numbers"},
		{"--from 19,0,3 --to 19,0,3 --width 0", exitUsage, "width"},
	} {
		var out strings.Builder
		status := run(append([]string{"reach", path}, strings.Fields(c.flags)...), &env{ctx: t.Context(), stdout: &out, stderr: &out})
		if status != c.status || !strings.Contains(out.String(), c.says) {
			t.Errorf("%s: status %d, and %s", c.flags, status, &out)
		}
	}
}
