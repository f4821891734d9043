package app

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"karst/internal/words"
	"karst/projects"
	"karst/scene"
	"karst/tools/merge"
)

type mergeCommand struct {
	Base   string `arg:"" help:"The project that both sides began with, or an empty file if there is none."`
	Ours   string `arg:"" help:"Our version, which gains the merge as one undo step."`
	Theirs string `arg:"" help:"Their version."`
	Path   string `placeholder:"FILE" help:"Where the project belongs, if these are temporary copies of it, as git's are."`
}

func (c *mergeCommand) Run(e *env) error {
	name := cmp.Or(c.Path, c.Ours)
	d, err := c.merge(e, name)
	if err != nil && c.Path != "" { // git's temporary names mean nothing to the user
		err = renamed{err, strings.NewReplacer(c.Base, "the base of "+name, c.Ours, "our "+name, c.Theirs, "their "+name)}
	}
	if err != nil {
		return fmt.Errorf("%w. Nothing was merged", err)
	}
	return e.tellOfConflicts(name, d)
}

// renamed is an error with other names for its files.
type renamed struct {
	error
	names *strings.Replacer
}

func (r renamed) Error() string { return r.names.Replace(r.error.Error()) }
func (r renamed) Unwrap() error { return r.error }

func (c *mergeCommand) merge(e *env, name string) (*scene.Document, error) {
	m, err := await(e.ctx, func() (*projects.Merging, error) { return projects.OpenMerge(name, c.Base, c.Ours, c.Theirs) })
	if err != nil {
		return nil, err
	}
	defer m.Close()
	report, end := e.progress("merging")
	d, err := merge.Merge(e.ctx, m.Base, m.Ours, m.Theirs, report)
	if end(); err != nil {
		return nil, fmt.Errorf("%s and %s: %w", c.Ours, c.Theirs, err)
	} else if d == m.Ours {
		return d, nil
	}
	store := e.passStore()
	defer store.Close()
	return d, m.Save(e.ctx, "Merge", d, store)
}

// tellOfConflicts lists those that a project has, and fails if there are any.
func (e *env) tellOfConflicts(path string, d *scene.Document) error {
	all := conflictsOf(d)
	if len(all) == 0 {
		return nil
	}
	e.printConflicts(all)
	return fmt.Errorf("%s has %s. It shows your side and keeps theirs; settle them in the editor or with karst resolve", path, words.Counted(len(all), "conflict"))
}

type conflictInfo struct {
	ID      string   `json:"id"`
	About   string   `json:"about"`
	Title   string   `json:"title"`
	Variant string   `json:"variant,omitempty"` // if it is not the current one
	Place   *boxInfo `json:"place,omitempty"`
	Mine    string   `json:"mine"`
	Theirs  string   `json:"theirs"`
}

func conflictsOf(d *scene.Document) []conflictInfo {
	all := []conflictInfo{}
	for _, v := range d.AllVariants() {
		if v.ID == d.VariantID() {
			v.Name = ""
		}
		for _, c := range v.Document.Conflicts {
			all = append(all, conflictInfo{c.ID.String(), c.About.String(), c.Title, v.Name, boxInfoOf(c.Box), c.Mine.Text, c.Theirs.Text})
		}
	}
	return all
}

func (e *env) printConflicts(all []conflictInfo) {
	const idDigits = 8 // enough to tell thousands apart
	for _, c := range all {
		if e.printf("%s  %s", c.ID[:idDigits], c.Title); c.Place != nil {
			e.printf(", at %v:%v", c.Place.Min, c.Place.Max)
		}
		if c.Variant != "" {
			e.printf(", in the variant %q", c.Variant)
		}
		e.printf("\n          mine    %s\n          theirs  %s\n", c.Mine, c.Theirs)
	}
}

type conflictsCommand struct {
	Project string `arg:"" help:"The .karst project."`
	JSON    bool   `help:"Print JSON."`
}

func (c *conflictsCommand) Run(e *env) error {
	d, err := readTip(e, c.Project, c.Project)
	if err != nil {
		return err
	}
	all := conflictsOf(d)
	if c.JSON {
		return printJSON(e, all)
	} else if len(all) == 0 {
		e.printf("%s has no conflicts\n", c.Project)
	}
	e.printConflicts(all)
	return nil
}

type resolveCommand struct {
	Project string   `arg:"" help:"The .karst project to change."`
	Side    string   `arg:"" enum:"mine,theirs,keep" help:"Take mine or theirs, or keep what is there now."`
	ID      []string `arg:"" optional:"" help:"The conflicts, by their ids or the first digits of those. By default all."`
}

func (c *resolveCommand) Run(e *env) error {
	side := map[string]merge.Side{"mine": merge.Mine, "theirs": merge.Theirs, "keep": merge.AsItIs}[c.Side]
	var before, after int
	err := e.changeDocument(c.Project, func(d *scene.Document) (string, *scene.Document, error) {
		all := merge.Outstanding(d)
		ids, err := c.chosen(all)
		if err == nil {
			d, err = merge.Resolve(e.ctx, d, side, ids...)
		}
		before, after = len(all), len(merge.Outstanding(d))
		return map[merge.Side]string{merge.Mine: "Take mine", merge.Theirs: "Take theirs", merge.AsItIs: "Keep as it is"}[side], d, err
	})
	if err == nil {
		e.printf("%s resolved, %d left\n", words.Counted(before-after, "conflict"), after)
	}
	return err
}

func (c *resolveCommand) chosen(all scene.Conflicts) (ids []scene.ID, err error) {
	for _, digits := range c.ID {
		found := slices.DeleteFunc(slices.Clone(all), func(each *scene.Conflict) bool { return !strings.HasPrefix(each.ID.String(), strings.ToLower(digits)) })
		slices.SortFunc(found, func(a, b *scene.Conflict) int { return cmp.Compare(a.ID, b.ID) })
		if found = slices.CompactFunc(found, func(a, b *scene.Conflict) bool { return a.ID == b.ID }); len(found) != 1 || digits == "" {
			return nil, fmt.Errorf("%s has %s whose id begins with %.40q; karst conflicts lists them", c.Project, words.Counted(len(found), "conflict"), digits)
		}
		ids = append(ids, found[0].ID)
	}
	return ids, nil
}
