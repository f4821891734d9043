package clip

import (
	"fmt"
	"testing"

	"karst/internal/doctest"
	"karst/internal/words"
)

func TestTheManualListsTheLimitsOfARecording(t *testing.T) {
	table := doctest.Head("of a recording", "limit") +
		doctest.Row("the file", fmt.Sprintf("%d MiB", MaxBytes>>20)) +
		doctest.Row("its length", fmt.Sprintf("%g minutes", MaxLength.Minutes())) +
		doctest.Row("its length in stereo at 192 kHz", fmt.Sprintf("%d seconds", maxSamples/2/192000)) +
		doctest.Row("its channels", fmt.Sprint(MaxChannels)) +
		doctest.Row("its sample rate", words.Grouped(MinRate)+" to "+words.Grouped(MaxRate)+" Hz")
	doctest.CheckPart(t, "../../docs/sound.md", "limits, from go test ./sound/clip -update", table)
}
