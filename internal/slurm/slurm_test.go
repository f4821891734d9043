package slurm

import (
	"fmt"
	"testing"
)

func TestOptionsAreTakenAsPeopleTypeThem(t *testing.T) {
	got, err := Options([]string{" -p gpu  --time=1:00 --exclusive", "--comment=my film; $(x)", "--mem 4G", "--wait-all-nodes=1"})
	if want := `["-p" "gpu" "--time=1:00" "--exclusive" "--comment=my film; $(x)" "--mem" "4G" "--wait-all-nodes=1"]`; err != nil || fmt.Sprintf("%q", got) != want {
		t.Errorf("got %q, %v", got, err)
	}
	for _, bad := range []string{"", "gpu", "--", "--array=1-3", "-a 1", "-p gpu --wait"} {
		if got, err := Options([]string{bad}); err == nil {
			t.Errorf("%q gave %q", bad, got)
		}
	}
}
