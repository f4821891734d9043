package vox

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

// A description is all that a file says, a line for each thing, whatever the order and the numbers of its chunks.
// It shares no code with the decoder.
type description map[string]string

type scanner struct{ *bytes.Buffer }

func (s scanner) int() int { return int(int32(binary.LittleEndian.Uint32(s.Next(4)))) }

// dict leaves out what says nothing, and the mark that every export has.
func (s scanner) dict() string {
	var pairs []string
	for range s.int() {
		pair := fmt.Sprintf("%s=%s", s.Next(s.int()), s.Next(s.int()))
		if !slices.Contains([]string{"_f=0", "_r=4", "_t=0 0 0", "_karst_part=0"}, pair) {
			pairs = append(pairs, pair)
		}
	}
	slices.Sort(pairs)
	return strings.Join(pairs, ",")
}

type describedNode struct {
	says             string
	children, models []int
}

func describe(file []byte) description {
	d, nodes := description{"version": fmt.Sprint(file[4])}, map[int]describedNode{}
	var models []string
	for s := (scanner{bytes.NewBuffer(file[20:])}); s.Len() > 0; {
		tag := string(s.Next(4))
		c := scanner{bytes.NewBuffer(s.Next(s.int() + s.int()))}
		switch tag {
		case "SIZE":
			models = append(models, fmt.Sprint(c.int(), c.int(), c.int()))
		case "XYZI":
			models[len(models)-1] += fmt.Sprint(slices.SortedFunc(slices.Chunk(c.Bytes()[4:], 4), bytes.Compare))
		case "nTRN", "nGRP", "nSHP":
			id := c.int()
			nodes[id] = describeNode(tag, c)
		case "MATL", "LAYR", "rCAM":
			name := fmt.Sprint(tag, c.int())
			d[name] = c.dict()
		case "RGBA":
			d[tag] = fmt.Sprintf("%d", c.Next(4*255))
		default:
			d[tag] += c.String()
		}
	}
	first := map[string]string{} // where each node and model is first met, which shows the links
	linked := func(what, path string) string {
		if first[what] == "" {
			first[what] = path
		}
		return " as " + first[what]
	}
	var visit func(id int, path string)
	visit = func(id int, path string) {
		n := nodes[id]
		d[path] = n.says + linked(fmt.Sprint("node", id), path)
		for i, m := range n.models {
			place := fmt.Sprint(path, " model ", i)
			d[place] = models[m] + linked(fmt.Sprint("model", m), place)
		}
		for i, child := range n.children {
			visit(child, fmt.Sprint(path, "/", i))
		}
	}
	visit(0, "root")
	return d
}

func describeNode(tag string, c scanner) (n describedNode) {
	if n.says = tag + " " + c.dict(); tag == "nTRN" {
		n.children = []int{c.int()}
		n.says += fmt.Sprint(" layer ", c.int(), c.int())
	}
	for range c.int() {
		switch tag {
		case "nGRP":
			n.children = append(n.children, c.int())
			continue
		case "nSHP":
			n.models = append(n.models, c.int())
		}
		n.says += " key " + c.dict()
	}
	return n
}

// changedIn returns the things of d that another file says otherwise, and the nodes that only it has.
func (d description) changedIn(other description) (changed []string) {
	for _, name := range slices.Sorted(maps.Keys(other)) {
		if _, had := d[name]; !had && strings.HasPrefix(name, "root") {
			changed = append(changed, name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(d)) {
		if other[name] != d[name] {
			changed = append(changed, name)
		}
	}
	return changed
}

func wantChanges(t *testing.T, before, after []byte, want ...string) {
	t.Helper()
	was, is := describe(before), describe(after)
	if changed := was.changedIn(is); !slices.Equal(changed, want) {
		for _, name := range changed[:min(len(changed), 6)] {
			t.Logf("%s\n was %.300q\n  is %.300q", name, was[name], is[name])
		}
		t.Fatalf("these changed: %q, not %q", changed, want)
	}
}
