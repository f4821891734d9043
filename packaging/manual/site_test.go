package main

import (
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"
	"testing/fstest"
)

func TestEveryLinkOfTheManualHoldsAndEveryPageIsReached(t *testing.T) {
	source := os.DirFS("../..")
	files, err := build(source)
	if err != nil {
		t.Error(err)
	}
	err = fs.WalkDir(source, "docs", func(name string, _ fs.DirEntry, err error) error {
		if ext := path.Ext(name); (ext == ".md" || ext == ".jpg") && files[webName(name)] == nil {
			t.Errorf("no link leads to %s", name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func sourceOf(files map[string]string) fs.FS {
	source := fstest.MapFS{}
	for name, text := range files {
		source[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return source
}

func TestLinksLeadToTheWebPages(t *testing.T) {
	files, err := build(sourceOf(map[string]string{
		"README.md":         "# Karst\n[dig](docs/guide/dig.md#a-shaft) [elsewhere](https://example.com/a.md)",
		"docs/guide/dig.md": "# Dig <deep>\n## A shaft\n![hall](../hall.jpg) [front](../../README.md) `a<b`\n\n| x |\n| --- |\n| 1 |",
		"docs/hall.jpg":     "picture",
	}))
	if err != nil {
		t.Fatal(err)
	}
	for name, wanted := range map[string][]string{
		"index.html":          {`href="docs/guide/dig.html#a-shaft"`, `href="https://example.com/a.md"`},
		"docs/guide/dig.html": {`id="a-shaft"`, `src="../hall.jpg"`, `href="../../index.html">front`, "a&lt;b", "<td>1</td>", `dig.html" aria-current="page">Dig &lt;deep&gt;`},
		"docs/hall.jpg":       {"picture"},
	} {
		for _, text := range wanted {
			if !strings.Contains(string(files[name]), text) {
				t.Errorf("%s lacks %s", name, text)
			}
		}
	}
}

func TestABrokenLinkIsNamed(t *testing.T) {
	for target, wanted := range map[string]string{"gone.md": "gone.md, which is missing", "#gone": "README.md#gone, which is no heading"} {
		if _, err := build(sourceOf(map[string]string{"README.md": "# Karst\n[it](" + target + ")"})); err == nil || !strings.Contains(err.Error(), wanted) {
			t.Errorf("a link to %s gave %v", target, err)
		}
	}
}
