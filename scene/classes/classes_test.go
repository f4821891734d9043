package classes

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"karst/internal/doctest"
	"karst/scene/property"
)

// written reads the first of some files, each a name and its text.
func written(t testing.TB, files ...string) (*Set, error) {
	dir := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		path := filepath.Join(dir, files[i])
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(files[i+1]), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return Read(filepath.Join(dir, files[0]))
}

func described(c *Class) string {
	if c == nil {
		return "none"
	}
	text := fmt.Sprint(c.Kind, " ", c.Role, " ", c.Colour, " ", c.Min, c.Max)
	for _, f := range c.Fields {
		text += fmt.Sprintf("; %s=%v %s", f.Key, f.Default, f.Range())
	}
	return text
}

func expect(t *testing.T, s *Set, want map[string]string) {
	t.Helper()
	for name, text := range want {
		if got := described(s.Named(name)); got != text {
			t.Errorf("%s is\n%s\nand should be\n%s", name, got, text)
		}
	}
}

const sampleFGD = `// The cave's classes
@include "more\common.fgd"
@mapsize(-4096, 4096)
@SolidClass = worldspawn : "The world" [ message(string) : "Greeting" ]
@baseclass color(255 255 0) = Glow [ lumens(float) : "Lumens" : "2.5" ]
@PointClass base(Glow) = glow []
@PointClass base(Beast, Named) size(-16 -32 -32, 64 32 32)
	model({{ spawnflags & 1 -> { "path": ":bat(2).mdl" }, "bat.mdl" }}) = monster_bat : "A \"bat\", " +
	"which flies"
[
	spawnflags(Flags) = [ 0 : "Nothing" : 0  2 : "Hangs" : 1 : "From the roof" ]
	mood(choices) : "Mood" : 3 = [ 0: "Calm"  1 : "Cross" ]
	cry(choices) : "" = [ "a.wav" : "Squeak" "b.wav" : "Screech" ]
	tint(color255) readonly : "Tint" : "255 128 0"
	wait(integer) : "Wait" :
	odd(integer) : "Odd" : "8 8"
	angle(integer) : "Facing"
	input Wake(void) : "Wakes it"
]
@SolidClass base(Named) = func_door[ shut(boolean) : "Shut" : 1 ]
@SolidClass role(none) = func_door_frame []
`

const commonFGD = `@include "../game.fgd"
@BaseClass = Named [ targetname(target_source) : "Name"  target(string) : "Target" ]
@BaseClass color(1 0.5 0) = Beast [ health(integer) : "Health" : -5 spawnflags(flags) = [ 1 : "Asleep" : 1  2 : "Other" : 0 ] ]
`

func TestAnFGDIsReadAsItsEditorsWriteIt(t *testing.T) {
	want := map[string]string{
		"monster_bat": "marker enemy #ff8000 [-10 -5 -10] [10 20 10]; spawnflags=3 any of Asleep (1), Hangs (2); mood=3 one of Calm (0), Cross (1), 3; " +
			"cry=a.wav one of Squeak (a.wav), Screech (b.wav); tint=#ff8000 a colour; wait=0 a whole number; odd=8 8 any text; health=-5 a whole number; target= links",
		"glow":            "marker  #ffff00 [0 0 0] [0 0 0]; lumens=2.5 a number",
		"func_door":       "volume door #c8c8c8 [0 0 0] [0 0 0]; shut=true true or false; target= links; key= links",
		"func_door_frame": "volume  #c8c8c8 [0 0 0] [0 0 0]",
		"Beast":           "none", "worldspawn": "none", "key": described(shipped().Named("key")),
	}
	for _, saved := range []string{sampleFGD, "\ufeff" + strings.ReplaceAll(sampleFGD, "\n", "\r\n"), strings.Replace(sampleFGD, "cave's", "caf\xe9's", 1)} {
		s, err := written(t, "game.fgd", saved, "more/common.fgd", commonFGD)
		if err != nil {
			t.Fatal(err)
		}
		expect(t, s, want)
		if help := s.Named("monster_bat").Help; help != `A "bat", which flies` {
			t.Errorf("the help is %q", help)
		}
		elsewhere := []property.File{{Path: "game.fgd", Contents: s.Sources[0].Contents}, {Path: "common.fgd", Contents: s.Sources[1].Contents}}
		expect(t, Carried(elsewhere), want)
		if lost := Carried(elsewhere[:1]); lost.Fault() == nil || len(lost.Sources) != 1 || lost.Named("key") == nil {
			t.Errorf("without its second file it is %+v", lost)
		}
	}
}

func TestTOMLGivesFieldsTheTypesThatTheyShow(t *testing.T) {
	s, err := written(t, "game.toml", `include = "more.fgd"
[crate]
[key]
base = "key"
fields.code = "007"
[bat]
base = ["Beast", "enemy"]
size = [4, 2, 3]
[bat.fields]
health = 7
speed = { default = 1.5, min = 0, max = 9 }
mood = { choices = ["calm, mostly", "cross"], default = "cross" }
senses = { flags = ["ears", "eyes", "nose"], default = ["ears", "nose"] }
tint = "#102030"
[bat.fields.roost]
default = [1, 2, 3]
`, "more.fgd", "@BaseClass color(1 2 3) = Beast []")
	if err != nil {
		t.Fatal(err)
	}
	expect(t, s, map[string]string{
		"crate": "marker  #c8c8c8 [0 0 0] [0 0 0]",
		"key":   "marker key #f5d547 [-2 -2 0] [2 2 4]; code=007 any text",
		"bat": "marker enemy #010203 [-2 -1 0] [2 1 3]; health=7 a whole number from 0; speed=1.5 a number from 0 up to 9; mood=cross one of calm, mostly, cross; " +
			"senses=5 any of ears (1), eyes (2), nose (4); tint=#102030 a colour; roost=1,2,3 X,Y,Z; type= any text; patrol= a link to path",
	})
	if len(s.All()) != len(shipped().All())+2 {
		t.Errorf("there are %d classes", len(s.All()))
	}
}

func chain(classes int, fields string) string {
	var text strings.Builder
	text.WriteString("@BaseClass = c0 [" + fields + "]\n")
	for i := range classes {
		fmt.Fprintf(&text, "@PointClass base(c%d) = c%d []\n", i, i+1)
	}
	return text.String()
}

func TestABadFileIsRefusedWithItsLine(t *testing.T) {
	for _, c := range [][3]string{
		{"a.fgd", "\n@PointClass = a [\n x(string)\n@PointClass = b []", "a.fgd: line 2: the [ before the fields of a is never closed"},
		{"a.fgd", "@PointClass = a\n: \"open []", "line 2: the quote that opens here"},
		{"a.fgd", "@PointClass = a [\nx : \"y\" ]", "line 2: there should be a type"},
		{"a.fgd", "@PointClass = a : “Fine” [ x(string) : “Two words” ]", "use straight quotes"},
		{"a.fgd", "\n\n@PointClass base(b) = a []", `line 3: the class a has the base "b"`},
		{"a.fgd", "@PointClass base(b) = a []\n@PointClass base(a) = b []", "line 1: the class a is among its own bases"},
		{"a.fgd", "@PointClass size(1 2) = a []", "size takes two corners"},
		{"a.fgd", "\n@include \"gone.fgd\"", "line 2: there is no file"},
		{"a.fgd", "@include \"notes.txt\"", "is not a .toml or an .fgd file"},
		{"a.fgd", "@PointClass = a [ x(string) : \"\" : \"caf\xe9\" ]", "not UTF-8"},
		{"a.fgd", chain(MaxDepth+1, ""), "within 32 others"},
		{"a.fgd", strings.Repeat("@PointClass = a []\n", MaxClasses+1), "line 16385: there may be 16384 classes"},
		{"a.fgd", chain(0, strings.Repeat("x(string)\n", MaxFields+1)), "line 513: a class may have 512 fields"},
		{"a.toml", "[bat]\nhealth = 3", "line 2: a class has no setting \"health\""},
		{"a.toml", "[bat]\n\nkind = \"cube\"", "line 3: kind must be one of marker, volume, path"},
		{"a.toml", "[bat.fields.x]\nmax = 3\ndefault = 5", "line 3: the field x: x must be a whole number up to 3"},
		{"a.toml", "[bat.fields]\nx = { default = \"a\", min = 1 }", "min is for the type number"},
		{"a.toml", "[bat.fields]\nx = { defualt = 1, type = \"int\" }", `no setting "defualt"`},
		{"a.toml", "[bat.fields]\nx = { choices = [] }", "it needs a list of choices"},
		{"a.toml", "[bat]\nkind = \"volume\"\nfields.size = 3", "every volume has that key"},
		{"a.toml", "# nothing", "a.toml declares no classes"},
		{"a.toml", "speed = 1", "line 1: speed is in no class"},
	} {
		if _, err := written(t, c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%.60q gives %v, and should say %q", c[1], err, c[2])
		}
	}
}

func FuzzAnyTextIsReadOrRefused(f *testing.F) {
	f.Add(sampleFGD + commonFGD)
	f.Add(ShippedText)
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"a.fgd", "a.toml"} {
			for _, c := range Carried([]property.File{{Path: name, Contents: &text}, {Path: "b.fgd", Contents: new("")}}).All() {
				for _, field := range c.Fields {
					if err := field.Check(field.Default); err != nil {
						t.Errorf("%s refuses its own default: %v", c.Name, err)
					}
				}
			}
		}
	})
}

func BenchmarkRead(b *testing.B) {
	for _, count := range []int{1000, 10000} {
		texts := map[string]*strings.Builder{"a.fgd": {}, "a.toml": {}}
		for i := range count {
			fmt.Fprintf(texts["a.fgd"], "@PointClass base(enemy) = c%d : \"Help\" [ a(integer) : \"A\" : 1 b(choices) : \"B\" : 0 = [ 0 : \"x\" 1 : \"y\" ] ]\n", i)
			fmt.Fprintf(texts["a.toml"], "[c%d]\nbase = \"enemy\"\nfields.a = 1\nfields.b = { choices = [\"x\", \"y\"] }\n", i)
		}
		for name, text := range texts {
			b.Run(fmt.Sprint(name, "/", count), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					if err := Carried([]property.File{{Path: name, Contents: new(text.String())}}).Fault(); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

func TestTheManualListsTheShippedClasses(t *testing.T) {
	table := doctest.Head("class", "kind", "meaning")
	for _, c := range shipped().All() {
		table += doctest.Row(c.Name, c.Kind, c.Help)
	}
	doctest.CheckPart(t, "../../docs/gameplay.md", "shipped, from go test ./scene/classes -update", table)
}
