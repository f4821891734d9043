package model

import (
	"regexp"
	"strings"

	"karst/internal/words"
)

// MaxParts is the most parts that a mesh keeps.
const MaxParts = 1 << 14

// A Part is a named piece of a mesh, or a named group of them.
type Part struct {
	Name   string
	Parent uint16      // an earlier part, or zero
	Pivot  *[3]float64 // in the file's units and axes, if it has one
}

// unmeant matches the names that programs give to what has none, and those of Karst's own tiles.
var unmeant = regexp.MustCompile(`^(|default|off|\(null\)|tile(_-?\d+){3}.*)$`)

// AddPart returns the number of a new part, or that of its parent if its name means nothing.
func (m *Model) AddPart(p Part) uint16 {
	p.Name = shortened(strings.Join(strings.Fields(p.Name), " "))
	switch {
	case unmeant.MatchString(p.Name):
		return p.Parent
	case len(m.Parts) == MaxParts:
		m.tooManyParts = true
		m.Note("It has more than %s named parts, so it arrives in one piece.", words.Grouped(MaxParts))
		return 0
	}
	m.Parts = append(m.Parts, p)
	return uint16(len(m.Parts))
}

// A Run is triangles that follow a name in a text format, from the first of them up to the next run.
type Run struct {
	Name  string
	First int
}

// AppendRun begins a run with the next triangle, in the place of a last one that has none.
func (m *Model) AppendRun(runs []Run, name string) []Run {
	if n := len(runs) - 1; n >= 0 && runs[n].First == len(m.Triangles) {
		runs = runs[:n]
	}
	return append(runs, Run{name, len(m.Triangles)})
}

// NameRuns makes a part of the runs of each name.
func (m *Model) NameRuns(runs []Run) {
	parts := map[string]uint16{}
	for i, run := range runs {
		end := len(m.Triangles)
		if i+1 < len(runs) {
			end = runs[i+1].First
		}
		part, known := parts[run.Name]
		if !known && end > run.First {
			part = m.AddPart(Part{Name: run.Name})
			parts[run.Name] = part
		}
		for j := run.First; j < end; j++ {
			m.Triangles[j].Part = part
		}
	}
}

// Pieces returns the parts that have triangles, zero among them. A mesh with too many parts has none.
func (m *Model) Pieces() (pieces []uint16) {
	if m.tooManyParts {
		return nil
	}
	used := make([]bool, len(m.Parts)+1)
	for i := range m.Triangles {
		used[m.Triangles[i].Part] = true
	}
	for part, is := range used {
		if is {
			pieces = append(pieces, uint16(part))
		}
	}
	return pieces
}
