package tomlfile

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// A Table is one of TOML, as the library gives it.
type Table = map[string]any

// Differences says, a sentence each, which settings of a table that was asked for are unknown or have another value in
// the one that is used. Their keys follow a prefix.
func Differences(prefix string, asked, used Table) (notes []string) {
	for _, key := range slices.Sorted(maps.Keys(asked)) {
		value, known := used[strings.ToLower(key)]
		switch nested, isTable := asked[key].(Table); {
		case !known:
			notes = append(notes, "there is no setting "+prefix+key)
		case isTable:
			inner, _ := value.(Table)
			notes = append(notes, Differences(prefix+key+".", nested, inner)...)
		case !strings.EqualFold(fmt.Sprint(asked[key]), fmt.Sprint(value)):
			notes = append(notes, fmt.Sprintf("%s cannot be “%v”, so it is %v", prefix+key, asked[key], value))
		}
	}
	return notes
}

// Merged returns theirs with the changes from was to now.
func Merged(was, now, theirs Table) Table {
	all := Table{}
	maps.Copy(all, theirs)
	for _, key := range slices.Concat(slices.Collect(maps.Keys(was)), slices.Collect(maps.Keys(now))) {
		before, wasTable := was[key].(Table)
		after, isTable := now[key].(Table)
		other, _ := theirs[key].(Table)
		switch {
		case wasTable || isTable:
			all[key] = Merged(before, after, other)
		case now[key] == nil:
			delete(all, key)
		case !reflect.DeepEqual(now[key], was[key]):
			all[key] = now[key]
		}
	}
	return all
}
