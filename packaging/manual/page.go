package main

import (
	"bytes"
	"html/template"
	"net/url"
	"path"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// A page is one Markdown file.
type page struct {
	name, title string
	body        template.HTML
	anchors     []string
	links       []link
}

// A link leads to a file of the source, by its name from the top, and perhaps to a heading in it.
type link struct{ name, anchor string }

var markdown = goldmark.New(goldmark.WithExtensions(extension.Table), goldmark.WithParserOptions(parser.WithAutoHeadingID()))

// webName returns the name that a file of the source has in the manual.
func webName(name string) string {
	stem, isPage := strings.CutSuffix(name, ".md")
	switch {
	case path.Base(stem) == "README":
		return strings.TrimSuffix(stem, "README") + "index.html"
	case isPage:
		return stem + ".html"
	}
	return name
}

func readPage(name string, source []byte) (*page, error) {
	p, tree := &page{name: name}, markdown.Parser().Parse(text.NewReader(source))
	err := ast.Walk(tree, func(n ast.Node, entering bool) (_ ast.WalkStatus, err error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch n := n.(type) {
		case *ast.Heading:
			id, _ := n.AttributeString("id")
			if p.anchors = append(p.anchors, string(id.([]byte))); p.title == "" {
				p.title = string(n.Lines().Value(source))
			}
		case *ast.Link:
			err = p.follow(&n.Destination)
		case *ast.Image:
			err = p.follow(&n.Destination)
		}
		return ast.WalkContinue, err
	})
	if err != nil {
		return nil, err
	}
	var body bytes.Buffer
	err = markdown.Renderer().Render(&body, source, tree)
	p.body = template.HTML(body.String()) // goldmark has escaped the text, and left out raw HTML
	return p, err
}

// follow notes a link within the source, and has it lead to the web page.
func (p *page) follow(destination *[]byte) error {
	to, err := url.Parse(string(*destination))
	if err != nil || to.IsAbs() {
		return err
	}
	name := p.name
	if to.Path != "" {
		name = path.Join(path.Dir(p.name), to.Path)
	}
	p.links = append(p.links, link{name, to.Fragment})
	to.Path = webName(to.Path)
	*destination = []byte(to.String())
	return nil
}
