package ram

import "golang.org/x/sys/unix"

func installed() (uint64, error) { return unix.SysctlUint64("hw.memsize") }
