// Package version says which Karst this is.
package version

import (
	"runtime/debug"
	"strings"
)

// Number is the release. The packages take their version from it.
const Number = "2.0.0"

// Date is the day of the release, for the man page and the packages.
const Date = "2027-01-01"

// checkout is the commit, with a plus after it if the tree had changes. The Makefile sets it,
// because Go 1.26 does not take a git worktree for a repository.
var checkout string

// archived becomes the commit in what git archive writes; see .gitattributes.
const archived = "$Format:%H$"

// String gives the release and what is known of its source, as in "1.0.0 (commit 0123456789ab, modified)".
func String() string {
	info, _ := debug.ReadBuildInfo()
	return describe(checkout, archived, info)
}

func describe(checkout, archived string, info *debug.BuildInfo) string {
	if !strings.HasPrefix(archived, "$") {
		// Nothing tells whether an archive was changed after it was unpacked.
		return Number + " (source archive of commit " + short(archived) + ")"
	}
	commit, modified := strings.CutSuffix(checkout, "+")
	if commit == "" {
		commit, modified = recorded(info)
	}
	switch {
	case commit == "":
		return Number + " (commit unknown)"
	case modified:
		return Number + " (commit " + short(commit) + ", modified)"
	}
	return Number + " (commit " + short(commit) + ")"
}

// recorded gives what Go noted of the repository. Go notes any repository that the source lies
// in, such as a home folder's, but gives the module a version only if it is that repository's.
func recorded(info *debug.BuildInfo) (commit string, modified bool) {
	if info == nil || info.Main.Version == "(devel)" {
		return "", false
	}
	for _, s := range info.Settings {
		switch s.Key {
		case "vcs.revision":
			commit = s.Value
		case "vcs.modified":
			modified = s.Value == "true"
		}
	}
	return commit, modified
}

func short(commit string) string {
	const digits = 12 // as in Go's pseudo-versions
	return commit[:min(len(commit), digits)]
}
