package feature

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"regexp"
	"slices"
	"strings"
	"testing"

	"karst/internal/doctest"
)

var wordEnd = regexp.MustCompile(`([a-z])([A-Z])`)

func TestTheGeneratedGLSLIsUpToDate(t *testing.T) {
	file, err := parser.ParseFile(token.NewFileSet(), "feature.go", nil, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	table := file.Decls[slices.IndexFunc(file.Decls, func(d ast.Decl) bool {
		list, ok := d.(*ast.GenDecl)
		return ok && list.Tok == token.CONST
	})].(*ast.GenDecl)
	var glsl strings.Builder
	glsl.WriteString("// Generated from feature/feature.go by `go test ./shaders/feature -update`. Do not edit.\n")
	for bit, spec := range table.Specs {
		row := spec.(*ast.ValueSpec)
		name := strings.ToUpper(wordEnd.ReplaceAllString(row.Names[0].Name, "${1}_$2"))
		if bit > 0 && len(row.Values) > 0 {
			t.Fatalf("%s has a value of its own, but a feature's bit is its place in the table", row.Names[0])
		}
		if name == "_" {
			continue
		}
		fmt.Fprintf(&glsl, "const bool %s = (%s & 1u << %d) != 0u;", name, []string{"FEATURES", "HIGH_FEATURES"}[bit/32], bit%32)
		if row.Comment != nil {
			glsl.WriteString(" " + row.Comment.List[0].Text)
		}
		glsl.WriteString("\n")
	}
	doctest.Check(t, "../feature_bits.glsl", glsl.String())
}

func TestTheGradeStartsWhereItIsSaidTo(t *testing.T) {
	if Toned != 4<<FirstGradeBit {
		t.Errorf("the grade's first step is %#x; add features at the end of the table", Toned)
	}
}
