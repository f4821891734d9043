package script

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"testing"

	"go.starlark.net/syntax"

	"karst/procgen/script/internal/lang"
	"karst/world"
)

// usual has a good value for each parameter with no default, by its name or by its function's and its own.
var usual = map[string]string{
	"kind": `"volume"`, "title": `"t"`, "key": `"k"`, "name": `"n"`, "colour": `"#102030"`, "options": `["a", "b"]`, "values": "{}", "items": "[1]", "op": `"erase"`, "cave op": `"rubble"`, "axis": `"x"`,
	"default": "1", "choice default": `"a"`, "toggle default": "True", "prefab name": `"torch"`,
	"low": "0", "high": "4", "box low": "(0, 0, 0)", "box high": "(4, 4, 4)", "bottom": "0", "top": "4", "lerp start": "0", "lerp end": "1",
	"eye": "(9, 9, 9)", "target": "(0, 0, 0)", "start": "(0, 0, 0)", "end": "(20, 0, 2)", "centre": "(0, 0, 0)", "base": "(0, 0, 0)", "at": "(0, 0, 0)",
	"point": "(0, 0, 0)", "offset": "(1, 2, 3)", "points": "[(0, 0, 0), (4, 0, 0)]", "outline": "[(0, 0), (4, 0), (0, 4)]", "profile": "[(4, 0), (1, 4)]",
	"shape": "shape", "shapes": "[shape]", "holes": "[shape]", "field": "field", "distance": "field", "model": "model(lambda: fill(shape, red))", "models": "[model(lambda: fill(shape, red))]", "draw": "lambda: None",
	"material": "red", "coat": "red", "coats": "[red, blue]", "limits": "[0]", "spacing": "16", "shape.repeat spacing": "(9, 9, 0)",
	"radius": "3", "tube_radius": "1", "reach": "3", "size": "4", "height": "2", "degrees": "30", "factor": "2", "amount": "1", "thickness": "1",
	"x": "1", "y": "1", "value": "1", "share": "1", "frame": "0",
}

// A sampleCall is a function and good arguments for it.
type sampleCall struct {
	name   string
	params []string
	args   map[string]string
}

func everyCall(t *testing.T) (calls []sampleCall) {
	for _, given := range lang.Reference() {
		entry := given.Signature
		header, ok := must(new(syntax.FileOptions).ParseExpr("", entry, 0)).(*syntax.CallExpr)
		if !ok {
			continue
		}
		name, _, _ := strings.Cut(entry, "(")
		c := sampleCall{name: name, args: map[string]string{}}
		for _, param := range header.Args {
			if optional, ok := param.(*syntax.BinaryExpr); ok {
				c.params = append(c.params, optional.X.(*syntax.Ident).Name)
				continue
			}
			needed := param.(*syntax.Ident).Name
			c.params, c.args[needed] = append(c.params, needed), cmp.Or(usual[name+" "+needed], usual[needed])
		}
		if name == "where" {
			c.args["low"] = "0"
		}
		if _, err := runText(c.with("", "")); err != nil {
			t.Fatalf("%s needs good arguments in this test: %v", entry, err)
		}
		calls = append(calls, c)
	}
	return calls
}

// with returns a script that makes the call with one argument changed, and draws what comes of it.
func (c sampleCall) with(param, value string) string {
	var args []string
	for _, p := range c.params {
		if p == param {
			args = append(args, p+"="+value)
		} else if good, ok := c.args[p]; ok {
			args = append(args, p+"="+good)
		}
	}
	call := fmt.Sprintf("%s(%s)", c.name, strings.Join(args, ", "))
	return prelude + "shape, field = sphere((0, 0, 0), 3), X - 2\nresult = " + call + `
if type(result) == "shape": fill(result & box((-6, -6, -6), (6, 6, 6)), red)
if type(result) == "field": fill(below(result) & shape, red)
if type(result) in ["coat", "material"]: fill(shape, result)`
}

// runText runs a script that is on no disk.
func runText(text string) (*Generator, error) {
	g := must(Reopen(world.GeneratorSpec{Name: Name, Version: 1, Files: map[string]world.File{lang.Main: {Source: "main.star", Data: text}}}))
	return g, g.Err()
}

// Chunks are made outside the sandbox, so whatever a script is allowed to leave must be safe to make.
func TestAnyArgumentIsTakenOrRefusedOnItsLine(t *testing.T) {
	odd := []string{"None", "True", "0", "-1", "0.001", "1e30", "1 << 70", `float("nan")`, `""`, "[]", "[None]", "[[]]", "(0, 0, 0)", "(1e9, 0, 0)", "{}", "field", "shape", "red"}
	for _, c := range everyCall(t) {
		for _, param := range c.params {
			for _, value := range odd {
				g, err := runText(c.with(param, value))
				if err == nil {
					g.Generate(world.ChunkKey{})
					g.Generate(world.ChunkKey{Level: 3})
					continue
				}
				fault, ok := errors.AsType[*Error](err)
				if !ok || fault.Line != 3 || !strings.HasPrefix(fault.Message, c.name[strings.Index(c.name, ".")+1:]) {
					t.Errorf("%s with %s=%s: %v", c.name, param, value, err)
				}
			}
		}
	}
}
