package api

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A source is a package as go list describes it.
type source struct {
	ImportPath, Name, Dir string
	GoFiles, CgoFiles     []string
	ImportMap             map[string]string // of the standard library's vendored packages
	DepOnly               bool
}

// publicFolders returns the folders with Go files that another module may import.
// Walking them here, and not in go list, lets go test see that its cached result is out of date.
func publicFolders(t *testing.T, root string) (folders []string) {
	t.Helper()
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (strings.ContainsAny(entry.Name()[:1], "._") || entry.Name() == "internal" || entry.Name() == "testdata"):
			return fs.SkipDir
		case strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go"):
			folders = append(folders, "./"+filepath.ToSlash(filepath.Dir(name)))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}

// sources lists the public packages of a module and all that they import, each after its imports. Nothing is compiled.
func sources(t *testing.T, root string) (list []source) {
	t.Helper()
	cmd := exec.Command("go", append([]string{"list", "-e", "-deps", "-json=ImportPath,Name,Dir,GoFiles,CgoFiles,ImportMap,DepOnly"}, publicFolders(t, root)...)...)
	var complaints bytes.Buffer
	// One platform is named so that the listing is the same wherever the test runs.
	cmd.Dir, cmd.Stderr, cmd.Env = root, &complaints, append(os.Environ(), "GOOS=linux", "GOARCH=amd64", "CGO_ENABLED=1")
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("go list: %v\n%s", err, &complaints)
	}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var s source
		if err := decoder.Decode(&s); err != nil {
			t.Fatal(err)
		}
		list = append(list, s)
	}
	return list
}

// An importer gives one package those that were checked before it.
type importer struct {
	checked map[string]*types.Package
	renamed map[string]string
}

func (i importer) Import(path string) (*types.Package, error) {
	if to, ok := i.renamed[path]; ok {
		path = to
	}
	if p := i.checked[path]; p != nil {
		return p, nil
	}
	return nil, fmt.Errorf("go list did not give %s", path)
}

// load returns the declarations of a module's public packages, commands left out.
func load(t *testing.T, root string) (public []*types.Package) {
	t.Helper()
	positions, checked := token.NewFileSet(), map[string]*types.Package{"unsafe": types.Unsafe}
	for _, s := range sources(t, root) {
		if s.Name == "main" || checked[s.ImportPath] != nil {
			continue
		}
		var files []*ast.File
		for _, name := range slices.Concat(s.GoFiles, s.CgoFiles) {
			file, err := parser.ParseFile(positions, filepath.Join(s.Dir, name), nil, parser.SkipObjectResolution)
			if err != nil {
				t.Fatal(err)
			}
			files = append(files, file)
		}
		// Without cgo, whatever names something of C's is an error. A type of C's that reaches
		// the API shows in the listing as an invalid type, which the test refuses.
		config := types.Config{Importer: importer{checked, s.ImportMap}, IgnoreFuncBodies: true, FakeImportC: true, Error: func(error) {}}
		checked[s.ImportPath], _ = config.Check(s.ImportPath, positions, files, nil)
		if !s.DepOnly {
			public = append(public, checked[s.ImportPath])
		}
	}
	return public
}
