package version

import (
	"runtime/debug"
	"testing"
)

func TestItSaysOnlyWhatIsKnownOfTheSource(t *testing.T) {
	const ours, other, unfilled = "0123456789abcdef0123456789abcdef01234567", "ffffffffffffffffffffffffffffffffffffffff", "$Format"
	built := func(version, commit, modified string) *debug.BuildInfo {
		return &debug.BuildInfo{Main: debug.Module{Version: version},
			Settings: []debug.BuildSetting{{Key: "vcs.revision", Value: commit}, {Key: "vcs.modified", Value: modified}}}
	}
	for _, c := range []struct {
		name, checkout, archived string
		info                     *debug.BuildInfo
		want                     string
	}{
		{"go build in a clone", "", unfilled, built("v1.0.0", ours, "false"), "commit 0123456789ab"},
		{"go build after a change", "", unfilled, built("v1.0.0+dirty", ours, "true"), "commit 0123456789ab, modified"},
		{"make in a worktree inside a clone", ours + "+", unfilled, built("v1.0.0", other, "false"), "commit 0123456789ab, modified"},
		{"git archive", "", ours, nil, "source archive of commit 0123456789ab"},
		{"a copy inside another repository", "", unfilled, built("(devel)", other, "true"), "commit unknown"},
		{"a copy", "", unfilled, &debug.BuildInfo{}, "commit unknown"},
	} {
		if got, want := describe(c.checkout, c.archived, c.info), Number+" ("+c.want+")"; got != want {
			t.Errorf("%s: got %q, want %q", c.name, got, want)
		}
	}
}
