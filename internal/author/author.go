// Package author finds the name that a user signs with.
package author

import (
	"context"
	"os"
	"os/exec"
	"os/user"
	"strings"
	"time"
)

// gitPatience is how long git may take to answer, as from a home folder on a network.
const gitPatience = 2 * time.Second

// Name returns KARST_AUTHOR if that is set, even to nothing. Otherwise it is git's user.name, or the full name of the account, or "".
// It may run git, so it is not for the interface's goroutine.
func Name(ctx context.Context) string {
	if name, set := os.LookupEnv("KARST_AUTHOR"); set {
		return strings.TrimSpace(name)
	}
	ctx, cancel := context.WithTimeout(ctx, gitPatience)
	defer cancel()
	if out, err := exec.CommandContext(ctx, "git", "config", "user.name").Output(); err == nil {
		return strings.TrimSpace(string(out))
	}
	if account, err := user.Current(); err == nil && account.Name != account.Username {
		return account.Name
	}
	return ""
}
