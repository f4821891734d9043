package reference

import (
	"fmt"
	"strings"
)

// Markdown gives the body of the manual's page of commands.
func (g Grammar) Markdown() string {
	var page strings.Builder
	fmt.Fprintf(&page, "%s\n\n## Flags of every command\n%s", strings.Join(preface, "\n\n"), table(nil, g.flags))
	for _, c := range g.commands {
		fmt.Fprintf(&page, "\n## %s\n\n`karst %s`\n\n%s\n%s", c.name, c.usage(), c.help, table(c.arguments, c.flags))
	}
	return page.String()
}

func table(arguments, flags []option) string {
	if len(arguments)+len(flags) == 0 {
		return ""
	}
	rows := "\n| option | default | meaning |\n| --- | --- | --- |\n"
	row := func(name string, o option) {
		bars := strings.NewReplacer("|", `\|`)
		rows += fmt.Sprintf("| `%s` | %s | %s |\n", bars.Replace(name), bars.Replace(o.usual), bars.Replace(o.help))
	}
	for _, o := range arguments {
		row(o.value, o)
	}
	for _, o := range flags {
		row(strings.TrimSpace("--"+o.name+" "+o.value), o)
	}
	return rows
}
