package editor

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
)

// A type with more methods than this has more than one job, and all its methods can reach all its state.
func TestNoTypeHasOverAHundredMethods(t *testing.T) {
	methods := map[string]int{}
	err := filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for _, declaration := range file.Decls {
			if f, ok := declaration.(*ast.FuncDecl); ok && f.Recv != nil {
				methods[filepath.Dir(path)+"."+strings.TrimPrefix(types.ExprString(f.Recv.List[0].Type), "*")]++
			}
		}
		return nil
	})
	if err != nil || len(methods) == 0 {
		t.Fatalf("no methods were found: %v", err)
	}
	for name, n := range methods {
		if n > 100 {
			t.Errorf("%s has %d methods", name, n)
		}
	}
}
