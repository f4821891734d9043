package script

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.starlark.net/syntax"

	"karst/internal/doctest"
	"karst/internal/words"
	"karst/procgen"
	"karst/procgen/script/internal/lang"
	"karst/procgen/script/internal/sandbox"
	"karst/world"
)

const (
	page = "../../docs/scripts.md"
	mark = ", from go test ./procgen/script -update"
)

func manual() string { return string(must(os.ReadFile(page))) }

func TestTheManualListsExactlyWhatScriptsAreGiven(t *testing.T) {
	rows := map[string]string{}
	for _, entry := range lang.Reference() {
		if entry.Help == "" {
			t.Errorf("%s has no help", entry.Signature)
		}
		rows[entry.Group] += doctest.Row("`"+entry.Signature+"`", entry.Help)
	}
	for group, text := range rows {
		doctest.CheckPart(t, page, group+mark, doctest.Head("name", "meaning")+text)
	}
}

// Scripts give arguments by place and by name, and rely on defaults, so each line of the list has all three.
func TestThePromisedFunctionsAreStillGiven(t *testing.T) {
	var names []string
	for _, entry := range lang.Reference() {
		name, _, _ := strings.Cut(entry.Signature, "(")
		names = append(names, name)
		header, called := must(new(syntax.FileOptions).ParseExpr("", entry.Signature, 0)).(*syntax.CallExpr)
		if !called {
			continue
		}
		for i, param := range header.Args {
			start, end := param.Span()
			names = append(names, fmt.Sprintf("%s %d %s", name, i+1, entry.Signature[start.Col-1:end.Col-1]))
		}
	}
	doctest.CheckPromised(t, "testdata/promised.txt", names)
}

func TestTheManualsScriptsRunAsTheyAre(t *testing.T) {
	blocks := regexp.MustCompile("(?s)```python\n(.*?)```").FindAllStringSubmatch(manual(), -1)
	for _, block := range blocks {
		g, err := Load(background, write(t, filepath.Join(t.TempDir(), "main.star"), block[1]), Options{Seed: 1})
		if err != nil {
			t.Errorf("%v, in:\n%s", err, block[1])
			continue
		}
		if must(world.NewView(over(world.New(), g)).Summarise(background, world.Cube(world.Pos{-64, -64, -64}, 128))).Voxels == 0 {
			t.Errorf("this draws nothing:\n%s", block[1])
		}
	}
	if len(blocks) == 0 {
		t.Error("the manual has no script")
	}
}

func TestTheManualLinksEveryExample(t *testing.T) {
	var linked []string
	for _, link := range regexp.MustCompile(`\]\((\.\./examples/[^)]+)\)`).FindAllStringSubmatch(manual(), -1) {
		linked = append(linked, filepath.Join("../../docs", link[1]))
	}
	if slices.Sort(linked); !slices.Equal(linked, must(filepath.Glob("../../examples/*"+Extension))) {
		t.Errorf("it links %q", linked)
	}
}

// An argument that takes one of some words lists them when it is given another.
func TestTheManualHasEveryWordThatAnArgumentTakes(t *testing.T) {
	type argument struct{ name, words string }
	var order []argument
	takers := map[argument][]string{}
	for _, c := range everyCall(t) {
		for _, param := range c.params {
			_, err := runText(c.with(param, `"q"`))
			if err == nil || c.name == "choice" { // its words are the script's own
				continue
			}
			_, options, listed := strings.Cut(err.Error(), "one of ")
			if !listed {
				continue
			}
			options, _, _ = strings.Cut(options, ", not ")
			a := argument{param, strings.Join(regexp.MustCompile(`[a-z_-]+`).FindAllString(options, -1), ", ")}
			if takers[a] == nil {
				order = append(order, a)
			}
			takers[a] = append(takers[a], "`"+c.name+"`")
		}
	}
	table := doctest.Head("argument", "of", "words")
	for _, a := range order {
		table += doctest.Row("`"+a.name+"`", strings.Join(takers[a], ", "), a.words)
	}
	if len(order) == 0 {
		t.Error("no argument listed its words")
	}
	doctest.CheckPart(t, page, "words"+mark, table)
}

func TestTheManualHasTheLimits(t *testing.T) {
	count := func(file, name string) string { return words.Grouped(doctest.Constant(t, "internal/"+file, name)) }
	size := func(file, name string) string { return doctest.Bytes(doctest.Constant(t, "internal/"+file, name)) }
	doctest.CheckPart(t, page, "limits"+mark, doctest.Head("what", "limit")+
		doctest.Row("Steps of the interpreter", words.Grouped(int64(sandbox.Usual.Steps)))+
		doctest.Row("Units of work in functions and operators, each about the copying of one item of a list", words.Grouped(int64(sandbox.Usual.Work)))+
		doctest.Row("Memory", "about "+doctest.Bytes(int64(sandbox.Usual.Bytes)))+
		doctest.Row("The voxels of one model or brush stroke", size("lang/cost.go", "maxFigureBytes"))+
		doctest.Row("Items in one list, string or range", count("sandbox/guard.go", "maxItems"))+
		doctest.Row("Levels of a tuple that is a key", count("sandbox/guard.go", "maxNesting"))+
		doctest.Row("Operators in a row in one expression", count("sandbox/guard.go", "maxDepth"))+
		doctest.Row("Drawing steps", count("lang/draw.go", "maxSteps"))+
		doctest.Row("Operations in one shape, field or coat", count("field/compile.go", "MaxInstructions"))+
		doctest.Row("One script file", size("lang/run.go", "maxScriptBytes"))+
		doctest.Row("A script with all the files that it loads", doctest.Bytes(procgen.MaxFileBytes))+
		doctest.Row("Declared materials", count("lang/coat.go", "maxMaterials"))+
		doctest.Row("Parameters, presets and cameras", count("lang/declare.go", "maxDeclared")+" each")+
		doctest.Row("Objects", count("lang/object.go", "maxObjects"))+
		doctest.Row("Calls of `keyframe`", count("lang/keyframe.go", "maxKeyframes"))+
		doctest.Row("A radius, or the length of a cylinder or of one link of a tube", count("lang/argument.go", "maxSize")+" voxels"))
}
