package mesh

import (
	"fmt"
	"image/color"
	"math"
	"testing"

	"karst/world"
)

// stripes has a column of each colour.
func stripes(colours ...color.NRGBA) string {
	return pictureOf(len(colours), 1, func(x, _ int) color.NRGBA { return colours[x] })
}

var (
	redTexel, blueTexel    = color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 0, 255, 255}
	whiteTexel, blackTexel = color.NRGBA{255, 255, 255, 255}, color.NRGBA{A: 255}
)

// across describes the voxels at 2, 7, 12 and 17 along a sheet, each by the first letter of its colour or its kind.
func (v voxels) across() (letters string) {
	for x := int32(2); x < 20; x += 5 {
		switch m := v.material(x, v.Bounds.Min[1], v.Bounds.Min[2]); {
		case m.Name == "air":
			letters += "."
		case m.Kind != world.Diffuse:
			letters += m.Kind.String()[:1]
		default:
			letters += map[[3]uint8]string{red: "R", blue: "B", {255, 255, 255}: "W"}[m.Colour]
		}
	}
	return letters
}

func TestTheMapsOfAnMTL(t *testing.T) {
	files := []string{
		"rb.png", stripes(redTexel, blueTexel), "mask.png", stripes(whiteTexel, blackTexel), "soft.png", stripes(whiteTexel, color.NRGBA{128, 128, 128, 255}),
		"alpha.png", stripes(color.NRGBA{255, 255, 255, 0}, blackTexel), "Textures/Wood/Oak é.PNG", stripes(blueTexel), "Textures/elm.png", stripes(blueTexel),
		"a.tga", "\x00\x00\x02\x00\x00\x00\x00\x00\x00\x00\x00\x00\x02\x00\x01\x00\x18\x00\x00\x00\xff\xff\x00\x00", "a.dds", "DDS |",
	}
	for statements, want := range map[string]string{
		"map_Kd rb.png":                             "RRBB",
		"map_Kd -s 2 1 1 rb.png":                    "RBRB",
		"map_Kd -o 0.5 rb.png":                      "BBRR",
		"map_Kd -bm 2 -o -0.4 0 -s 2 rb.png":        "BRBR",
		"map_Kd -s 2 1 -clamp on rb.png":            "RBBB",
		"map_Kd -mm 1 0 rb.png":                     "WWWW",
		"map_Kd a.tga":                              "RRBB",
		"map_d mask.png":                            "RR..",
		"d 0\nmap_d -o 0.5 0 0 mask.png":            "..RR",
		"map_d alpha.png":                           "..RR",
		"map_d -imfchan b rb.png":                   "..RR",
		"map_d soft.png":                            "RRgg",
		"map_Kd rb.png\nmap_d rb.png":               "RRBB",
		"map_Pm mask.png":                           "mmRR",
		"map_refl mask.png":                         "mmRR",
		"map_Ns mask.png":                           "RRpp",
		"map_Kd RB.PNG":                             "RRBB",
		`map_Kd C:\Users\a\textures\wood\oak É.png`: "BBBB",
		"map_Kd textures/wood/oak e\u0301.png":      "BBBB",
		`map_Kd ..\art\Elm.png`:                     "BBBB",
	} {
		if v := painted(t, VoxelOptions{}, "usemtl a\n"+mat(outwards, 0, 20, 0), "newmtl a\nKd 1 0 0\n"+statements, files...); v.across() != want || len(v.warnings) > 0 {
			t.Errorf("%q gives %s and not %s, with %q", statements, v.across(), want, v.warnings)
		}
	}
	v := painted(t, VoxelOptions{}, "usemtl a\n"+mat(outwards, 0, 20, 0), "newmtl a\nmap_Kd a.dds\ndisp rb.png", files...)
	mentions(t, v.warnings, "a DDS picture")
	mentions(t, v.warnings, "Displacement")
}

func TestAMapsOffsetRisesFromTheBottom(t *testing.T) {
	v := painted(t, VoxelOptions{}, "usemtl a\n"+mat(outwards, 0, 20, 0), "newmtl a\nmap_Kd -s 1 0.25 -o 0 0.6 a.png", "a.png", quarters())
	if v.of(red) != 200 || v.of(green) != 200 {
		t.Errorf("it has %v", v.Counts)
	}
}

func TestTheMapsOfAGLTF(t *testing.T) {
	const colour = `"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}`
	finish := func(more string) string {
		return `"pbrMetallicRoughness":{"baseColorFactor":[1,0,0,1],"metallicRoughnessTexture":{"index":0` + more + `}}`
	}
	polished, rough := color.NRGBA{0, 51, 255, 255}, color.NRGBA{0, 255, 4, 255}
	for _, c := range []struct {
		material, picture, want string
	}{
		{finish(""), stripes(polished, rough, color.NRGBA{0, 20, 0, 255}, polished), "mRpm"},
		{finish(`,"extensions":{"KHR_texture_transform":{"scale":[2,1]}}`), stripes(polished, rough), "mRmR"},
		{finish(`,"texCoord":1`) + `,"emissiveTexture":{"index":0}`, stripes(polished, rough), "mmmm"},
		{`"alphaMode":"BLEND",` + colour, stripes(redTexel, color.NRGBA{0, 0, 255, 60}, color.NRGBA{}, color.NRGBA{0, 0, 255, 250}), "Rg.B"},
		{colour, stripes(redTexel, color.NRGBA{0, 0, 255, 0}), "RRBB"},
		{colour + `,"extensions":{"KHR_materials_transmission":{"transmissionFactor":1,"transmissionTexture":{"index":0}}}`, stripes(redTexel, blueTexel), "ggBB"},
	} {
		text := posterGLTF(`"alphaMode":"MASK",`+colour, c.material, `"images":[{`, `"images":[{"uri":"a.png"},{`)
		v := voxelised(t, folderOf(t, "a.gltf", text, "a.png", c.picture), VoxelOptions{Size: 20})
		if v.across() != c.want {
			t.Errorf("%s gives %s and not %s", c.material, v.across(), c.want)
		}
		if m := v.material(2, v.Bounds.Min[1], 0); m.Kind == world.Metal && (m.Metal != 1 || math.Abs(float64(m.Roughness)-0.2) > 1e-6) {
			t.Errorf("polished metal is %+v", m)
		}
	}
}

func TestAlphaInVertexColoursIsGlass(t *testing.T) {
	// The colours are the first four numbers of each vertex, whose last rises from 0 at the left to 1.
	text := posterGLTF(`"TEXCOORD_0":1`, `"COLOR_0":3`, `"type":"VEC3","count":4`, `"type":"VEC4","count":4`, `MASK","pbrMetallicRoughness":{"baseColorTexture":{"index":0}}`, `BLEND"`)
	v := voxelised(t, folderOf(t, "a.gltf", text), VoxelOptions{Size: 20})
	y := v.Bounds.Min[1]
	if v.At(world.Pos{0, y, 5}) != world.Air || v.material(4, y, 5).Transparency <= v.material(14, y, 5).Transparency || v.material(19, y, 5).Kind != world.Diffuse {
		t.Errorf("from left to right it is %+v, %+v and %+v", v.material(4, y, 5), v.material(14, y, 5), v.material(19, y, 5))
	}
}

func TestACutOutHasCleanEdges(t *testing.T) {
	// A green disc with a soft edge on clear black, cut by the picture's bottom so that its top edge wraps round to green.
	leaf := pictureOf(128, 128, func(x, y int) color.NRGBA {
		if alpha := min(60-math.Hypot(float64(x)-63.5, float64(y)-127.5), 2) / 2; alpha > 0 {
			return color.NRGBA{G: 255, A: uint8(255 * alpha)}
		}
		return color.NRGBA{}
	})
	for _, size := range []int{20, 33, 64, 150} {
		v := painted(t, VoxelOptions{Size: size}, "usemtl a\n"+mat(outwards, 0, 1, 0), "newmtl a\nmap_Kd a.png\nmap_d a.png", "a.png", leaf)
		radius := 60.0 / 128 * float64(size)
		near(t, fmt.Sprint("the leaf's height at ", size), float64(v.Bounds.Size()[1]), radius, 1.5)
		near(t, fmt.Sprint("its area at ", size), float64(v.Voxels)/(math.Pi*radius*radius/2), 1, 0.1)
		if len(v.Counts) != 1 || v.World.Materials[1].Colour != green || v.World.Materials[1].Kind != world.Diffuse {
			t.Errorf("at %d it has a fringe: %v", size, v.World.Materials)
		}
	}
}
