package offline

import (
	"fmt"
	"strings"
	"testing"

	"karst/internal/doctest"
	"karst/internal/words"
	"karst/tools/flight"
)

func TestTheManualListsThePassesAndTheLimits(t *testing.T) {
	table := doctest.Head("pass", "holds", "in an EXR")
	for p := range AllPasses.Each {
		layer := (&mask{pass: p}).layer()
		channels := fmt.Sprintf("`%s00` to `%02d`", layer, maskPlanes-1)
		if !p.isMask() {
			channels = "`" + p.String() + "." + strings.Join(strings.Split(passes[p].channels, ""), "`, `.") + "`"
		}
		table += doctest.Row("`"+p.String()+"`", p.Help(), channels)
	}
	doctest.CheckPart(t, "../../docs/rendering.md", "passes, from go test ./render/offline -update", table)

	limits := doctest.Head("what", "at most")
	for _, limit := range []struct {
		what string
		most int64
	}{
		{"the pixels along a picture's side", MaxSide},
		{"the pixels of a picture that is made without tiles", mostWhole},
		{"the pixels along a tile's side", maxTileSide},
		{"the reach of the occlusion pass, in voxels", MaxOcclusionReach},
		{"the names in one pixel of a mask", maskRanks},
		{"the samples that a mask is made from", mostMaskSamples},
		{"the frames of a film", MaxFrames},
		{"the frames a second", MaxRate},
		{"the voxels between two cameras of a flight that keeps to the air", flight.MaxLeg},
	} {
		limits += doctest.Row(limit.what, words.Grouped(limit.most))
	}
	doctest.CheckPart(t, "../../docs/rendering.md", "limits, from go test ./render/offline -update", limits)
}
