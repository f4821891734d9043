package ram

import (
	"fmt"
	"os"
	"testing"
)

func TestItIsWhatProcSays(t *testing.T) {
	var kilobytes int64
	text, _ := os.ReadFile("/proc/meminfo")
	if _, err := fmt.Sscanf(string(text), "MemTotal: %d kB", &kilobytes); err != nil || Bytes() != kilobytes<<10 {
		t.Errorf("got %d bytes, and /proc has %d kB: %v", Bytes(), kilobytes, err)
	}
}
