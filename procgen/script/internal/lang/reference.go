package lang

// A group is a part of the language, and a table of the manual.
type group struct {
	name      string
	functions []*function
	receiver  string // what the manual calls a value that has the members
	members   members
}

func groups() []group {
	return []group{
		{"declarations", declarations, "", nil},
		{"drawing", drawings, "", nil},
		{"coats", coats, "material", materialMembers},
		{"shapes", shapes, "shape", shapeMembers},
		{"fields", formulas, "field", fieldMembers},
		{"models", models, "model", modelMembers},
		{"objects", objects, "", nil},
		{"architecture", kit, "", nil},
		{"queries", queries, "", nil},
	}
}

// An Entry is a name that a script is given, as the manual has it.
type Entry struct{ Group, Signature, Help string }

var constantHelp = map[string]string{
	"X": "Is the field of a place's X.", "Y": "Is the field of a place's Y.", "Z": "Is the field of a place's height.",
	"SEED": "Is the layer's seed.", "PI": "Is 3.14159…",
}

// Reference lists every name that a script is given.
func Reference() (entries []Entry) {
	for _, name := range constants(0).Keys() {
		entries = append(entries, Entry{"fields", name, constantHelp[name]})
	}
	for _, g := range groups() {
		for _, f := range g.functions {
			entries = append(entries, Entry{g.name, f.signature, f.help})
		}
		for _, f := range g.members {
			entries = append(entries, Entry{g.name, g.receiver + "." + f.signature, f.help})
		}
	}
	return entries
}
