package app

import (
	"cmp"
	"encoding/json"
	"fmt"

	"karst/exchange"
	"karst/internal/words"
	"karst/projects"
	"karst/scene"
	"karst/tools/merge"
	"karst/world"
)

type diffCommand struct {
	A       string   `arg:"" help:"The ${worlds} file as it was."`
	B       string   `arg:"" help:"The file as it is."`
	Variant []string `placeholder:"NAME" sep:"none" help:"Compare this variant of both or, given twice, the first of A with the second of B. By default B's current one."`
	JSON    bool     `help:"Print JSON."`
}

func (c *diffCommand) Run(e *env) error {
	if len(c.Variant) > 2 {
		return usagef("--variant can be given twice, for A and then for B")
	}
	docs, err := e.readVersions(c.B, c.A, c.B)
	if err != nil {
		return err
	}
	for i, path := range []string{c.A, c.B} {
		if len(c.Variant) > 0 {
			v, err := docs[i].FindVariant(c.Variant[min(i, len(c.Variant)-1)])
			if err != nil {
				return fmt.Errorf("%s: %w", path, err)
			}
			docs[i] = v.Document
		}
	}
	d, err := e.diff(docs[0], docs[1])
	if err != nil {
		return err
	}
	if c.JSON {
		return printJSON(e, diffInfoOf(d))
	}
	e.printDiff(d)
	return nil
}

func printJSON[T any](e *env, value T) error {
	out := json.NewEncoder(e.stdout)
	out.SetIndent("", "  ")
	return out.Encode(value)
}

// readVersions returns the documents of two worlds. Projects find their files as if they were at the path at.
func (e *env) readVersions(at, a, b string) (docs [2]*scene.Document, err error) {
	paths, formats := []string{a, b}, [2]*exchange.Format{}
	for i, path := range paths {
		if formats[i], err = exchange.WorldFormat(path); err != nil {
			return docs, err
		}
	}
	if formats[0].Holds == exchange.Project && formats[1].Holds == exchange.Project {
		states, err := await(e.ctx, func() ([]projects.State, error) { return projects.ReadTogether(at, a, b) })
		if err != nil {
			return docs, err
		}
		if states[0].Family != states[1].Family {
			e.warn("these are not versions of one project, so their objects differ even where they look alike")
		}
		return [2]*scene.Document{states[0].Document(), states[1].Document()}, nil
	}
	for i, path := range paths {
		file, err := worldArgument{World: path}.loadFile(e, nil)
		if err != nil {
			return docs, err
		}
		docs[i] = file.State.Document()
	}
	return docs, nil
}

func (e *env) diff(a, b *scene.Document) (*merge.Difference, error) {
	report, end := e.progress("comparing")
	defer end()
	return merge.DiffVariants(e.ctx, a, b, report)
}

// printDiff names the largest places, and every change.
func (e *env) printDiff(d *merge.Difference) {
	const mostPlaces = 20
	if d.Empty() {
		e.printf("nothing differs\n")
	}
	if d.Total() > 0 {
		e.printf("voxels     %v, in %s\n", d.Counts, words.Counted(len(d.Places), "place"))
	}
	if !d.Within.Empty() {
		e.printf("           a generator differs, and was compared within %v\n", d.Within)
	}
	for _, p := range d.Places[:min(len(d.Places), mostPlaces)] {
		e.printf("place      %v: %v\n", p.Box, p.Counts)
	}
	if more := len(d.Places) - mostPlaces; more > 0 {
		e.printf("           and %s, which --json lists\n", words.Counted(more, "smaller place"))
	}
	for _, c := range d.Changes {
		e.printf("%-10s %s\n", c.How, c.Title())
		for _, detail := range c.Details {
			e.printf("             %v\n", detail)
		}
	}
}

type countsInfo struct {
	Added     int64 `json:"added"`
	Removed   int64 `json:"removed"`
	Repainted int64 `json:"repainted"`
}

type boxInfo struct {
	Min  world.Pos `json:"min"`
	Max  world.Pos `json:"max"` // excluded
	Size world.Pos `json:"size"`
}

// boxInfoOf returns nil for an empty box.
func boxInfoOf(b world.Box) *boxInfo {
	if b.Empty() {
		return nil
	}
	return &boxInfo{b.Min, b.Max, b.Size()}
}

type diffInfo struct {
	countsInfo
	Places    []placeInfo  `json:"places"`
	Within    *boxInfo     `json:"within,omitempty"`
	Objects   []changeInfo `json:"objects"`
	Layers    []changeInfo `json:"layers"`
	Materials []changeInfo `json:"materials"`
	Settings  []changeInfo `json:"settings"`
	Variants  []changeInfo `json:"variants"`
}

type placeInfo struct {
	*boxInfo
	countsInfo
}

type changeInfo struct {
	Change     merge.How    `json:"change"`
	Name       string       `json:"name"`
	Kind       string       `json:"kind"`
	ID         string       `json:"id,omitempty"`
	Place      *boxInfo     `json:"place,omitempty"`
	Properties []detailInfo `json:"properties,omitempty"`
}

type detailInfo struct {
	Key  string `json:"key"`
	From string `json:"from"`
	To   string `json:"to"`
}

func diffInfoOf(d *merge.Difference) diffInfo {
	none := []changeInfo{}
	info := diffInfo{countsInfo(d.Counts), []placeInfo{}, boxInfoOf(d.Within), none, none, none, none, none}
	for _, p := range d.Places {
		info.Places = append(info.Places, placeInfo{boxInfoOf(p.Box), countsInfo(p.Counts)})
	}
	lists := map[scene.Topic]*[]changeInfo{
		scene.AboutObject: &info.Objects, scene.AboutLayer: &info.Layers, scene.AboutMaterial: &info.Materials, scene.AboutVariant: &info.Variants,
	}
	for _, c := range d.Changes {
		change, list := changeInfo{Change: c.How, Name: c.Name, Kind: c.Kind, Place: boxInfoOf(c.Box)}, cmp.Or(lists[c.About], &info.Settings)
		if c.About == scene.AboutObject {
			change.ID = c.Object.String()
		}
		for _, detail := range c.Details {
			change.Properties = append(change.Properties, detailInfo(detail))
		}
		*list = append(*list, change)
	}
	return info
}
