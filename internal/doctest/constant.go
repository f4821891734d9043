package doctest

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"testing"
)

// Constant reads a whole number from a Go file, so that one table can hold the private limits of several packages.
// The name is that of a constant, or of a field in a literal. Its value must be written with numbers alone.
func Constant(t *testing.T, path, name string) int64 {
	t.Helper()
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	var found []ast.Expr
	for node := range ast.Preorder(file) {
		switch n := node.(type) {
		case *ast.ValueSpec:
			if len(n.Values) == 1 && n.Names[0].Name == name {
				found = append(found, n.Values[0])
			}
		case *ast.KeyValueExpr:
			if types.ExprString(n.Key) == name {
				found = append(found, n.Value)
			}
		}
	}
	if len(found) != 1 {
		t.Fatalf("%s gives %s a value %d times", path, name, len(found))
	}
	result, err := types.Eval(files, nil, token.NoPos, types.ExprString(found[0]))
	if err != nil {
		t.Fatalf("%s in %s: %v", name, path, err)
	}
	n, exact := constant.Int64Val(constant.ToInt(result.Value))
	if !exact {
		t.Fatalf("%s in %s is not a whole number", name, path)
	}
	return n
}

// Bytes writes a size in the largest binary unit that it is a whole number of.
func Bytes(n int64) string {
	unit := "bytes"
	for _, next := range []string{"KiB", "MiB", "GiB"} {
		if n%1024 != 0 {
			break
		}
		n, unit = n/1024, next
	}
	return fmt.Sprintf("%d %s", n, unit)
}
