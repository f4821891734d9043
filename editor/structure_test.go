package editor

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"karst/editor/internal/shell"
)

// sources returns the editor's files, but for its tests, by their paths.
func sources(t *testing.T) map[string]*ast.File {
	files := map[string]*ast.File{}
	err := filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		if err == nil && strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") {
			files[path], err = parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		}
		return err
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("no source was found: %v", err)
	}
	return files
}

// An id that no action has gives a button that can never be pressed, and nothing else would tell of it.
func TestEveryActionThatIsNamedExists(t *testing.T) {
	actions, families := rigOnSlab(t).Actions.All(), map[string]bool{}
	for _, a := range actions {
		families[strings.Split(a.ID, ".")[0]] = true
	}
	named := 0
	check := func(path string, within ast.Node) {
		ast.Inspect(within, func(n ast.Node) bool {
			if literal, ok := n.(*ast.BasicLit); ok {
				id := strings.Trim(literal.Value, `"`)
				if family, rest, _ := strings.Cut(id, "."); families[family] && rest != "" {
					if named++; !slices.ContainsFunc(actions, func(a *shell.Action) bool {
						return a.ID == id || strings.HasSuffix(id, ".") && strings.HasPrefix(a.ID, id)
					}) {
						t.Errorf("%s names %s, which is no action", path, id)
					}
				}
			}
			return true
		})
	}
	for path, file := range sources(t) {
		ast.Inspect(file, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.CallExpr:
				if strings.Contains(types.ExprString(n.Fun), "Actions.") {
					check(path, n)
				}
			case *ast.KeyValueExpr:
				if key := types.ExprString(n.Key); key == "Actions" || key == "Enter" || key == "ToolBar" || key == "Rail" {
					check(path, n)
				}
			}
			return true
		})
	}
	if named < 100 {
		t.Errorf("only %d ids were found", named)
	}
}

// A type with more methods than this has more than one job, and all its methods can reach all its state.
func TestNoTypeHasOverAHundredMethods(t *testing.T) {
	methods := map[string]int{}
	for path, file := range sources(t) {
		for _, declaration := range file.Decls {
			if f, ok := declaration.(*ast.FuncDecl); ok && f.Recv != nil {
				methods[filepath.Dir(path)+"."+strings.TrimPrefix(types.ExprString(f.Recv.List[0].Type), "*")]++
			}
		}
	}
	for name, n := range methods {
		if n > 100 {
			t.Errorf("%s has %d methods", name, n)
		}
	}
}
