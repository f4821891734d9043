package main

import (
	"bytes"
	_ "embed" // for the frame
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"path"
	"slices"
	"strings"
)

const front = "README.md"

//go:embed frame.html
var frameText string

var frame = template.Must(template.New("frame").Parse(frameText))

// A view is what the frame shows of one page.
type view struct {
	Title, Top    string // Top leads from the page to the top of the manual
	Body          template.HTML
	Guide, LookUp []chapter
}

type chapter struct {
	Title, Name string
	Here        bool
}

// build returns the manual's files by their names: the front page, all that links lead to from it, and the examples.
// A link that leads nowhere is an error.
func build(source fs.FS) (map[string][]byte, error) {
	examples, _ := fs.Glob(source, "examples/*") // the pattern is sound
	files, pages := map[string][]byte{}, map[string]*page{}
	var order []*page
	var broken error
	for due := append([]string{front}, examples...); len(due) > 0; due = due[1:] {
		name := due[0]
		if _, done := files[webName(name)]; done {
			continue
		}
		contents, err := fs.ReadFile(source, name)
		if files[webName(name)] = contents; err != nil || path.Ext(name) != ".md" {
			continue
		}
		p, err := readPage(name, contents)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		pages[name], order = p, append(order, p)
		for _, l := range p.links {
			due = append(due, l.name)
		}
	}
	for _, p := range order {
		for _, l := range p.links {
			if to := pages[l.name]; files[webName(l.name)] == nil {
				broken = errors.Join(broken, fmt.Errorf("%s links to %s, which is missing", p.name, l.name))
			} else if to != nil && l.anchor != "" && !slices.Contains(to.anchors, l.anchor) {
				broken = errors.Join(broken, fmt.Errorf("%s links to %s#%s, which is no heading there", p.name, l.name, l.anchor))
			}
		}
		var html bytes.Buffer
		if err := frame.Execute(&html, viewOf(p, pages)); err != nil {
			return nil, err
		}
		files[webName(p.name)] = html.Bytes()
	}
	return files, broken
}

// viewOf lists the chapters in the order of the front page's last links to them, which are its table of contents.
func viewOf(p *page, pages map[string]*page) view {
	v := view{Title: p.title, Top: strings.Repeat("../", strings.Count(p.name, "/")), Body: p.body}
	links := pages[front].links
	for i, l := range links {
		to := pages[l.name]
		if to == nil || l.name == front || slices.ContainsFunc(links[i+1:], func(later link) bool { return later.name == l.name }) {
			continue
		}
		c := chapter{Title: to.title, Name: webName(l.name), Here: to == p}
		if path.Dir(l.name) == "docs/guide" {
			v.Guide = append(v.Guide, c)
		} else {
			v.LookUp = append(v.LookUp, c)
		}
	}
	return v
}
