package mesh

import (
	"encoding/binary"
	"strings"
	"testing"
	"unicode/utf16"

	"karst/world"
)

// sheets are two squares side by side, 20 x 1 x 10 voxels at a size of 20.
const sheets = "mtllib a.mtl\nv 0 0 0\nv 0.5 0 0\nv 1 0 0\nv 0 0.5 0\nv 0.5 0.5 0\nv 1 0.5 0\nusemtl Left\nf 1 2 5 4\nusemtl Right\nf 2 3 6 5\n"

const sheetColours = "newmtl Left\nKd 1.0 0.0 0.0\nnewmtl Right\nKd 0.0 0.0 1.0\n"

func inUTF16(text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		data = binary.LittleEndian.AppendUint16(data, unit)
	}
	return string(data)
}

func TestTextAsOtherProgramsWriteIt(t *testing.T) {
	for name, written := range map[string]func(string) string{
		"numbered names":  strings.NewReplacer("Left", "Material #25", "Right", "Material #26").Replace,
		"colours' names":  strings.NewReplacer("Left", "#ff0000", "Right", "#0000ff").Replace,
		"remarks":         strings.NewReplacer("Left\nf", "Left #west\nf", "5 4\n", "5 4 #1\n").Replace,
		"decimal commas":  strings.NewReplacer("0.", "0,", "1.", "1,").Replace,
		"a UTF-16 editor": inUTF16,
	} {
		v := voxelised(t, folderOf(t, "a.obj", written(sheets), "a.mtl", written(sheetColours)), VoxelOptions{Size: 20, Hollow: true})
		at := v.Bounds.Min
		if left, right := v.material(at[0], at[1], at[2]), v.material(at[0]+19, at[1], at[2]); v.Voxels != 200 || left.Colour != red || right.Colour != blue || len(v.warnings) > 0 {
			t.Errorf("%s: %d voxels, %v and %v, warnings %q", name, v.Voxels, left, right, v.warnings)
		}
	}
	if v := voxelised(t, folderOf(t, "a.stl", inUTF16(textSTL)), VoxelOptions{Size: 20}); v.Bounds.Size() != (world.Pos{20, 1, 10}) {
		t.Errorf("an STL in UTF-16 has the bounds %v", v.Bounds)
	}
}

func TestAColourThatCannotBeReadIsAWarning(t *testing.T) {
	v := voxelised(t, folderOf(t, "a.obj", sheets, "a.mtl", strings.Replace(sheetColours, "1.0 0.0 0.0", "1.0, 0.0, 0.0", 1)), VoxelOptions{Size: 20})
	mentions(t, v.warnings, `Line 2 of "a.mtl" is passed over: "1.0," is not a number.`)
}

// The darkest of a scanner's colours, which go to 255, would also pass for the brightest of those that go to 1.
func TestVertexColoursKeepOneScale(t *testing.T) {
	const scan = "v 2 0 0 200 0 0\nv 0 0 0 1 1 1\nv 1 0 0 1 1 1\nv 0 1 0 1 1 1\nf 2 3 4\n"
	if v := voxelised(t, folderOf(t, "a.obj", scan), VoxelOptions{Size: 8}); v.World.Materials[1].Colour != [3]uint8{1, 1, 1} {
		t.Errorf("got %v", v.World.Materials[1])
	}
}
