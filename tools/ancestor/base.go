package ancestor

import (
	"context"
	"slices"

	"karst/scene"
	"karst/tools/merge"
)

// A Base is the latest document whose changes two histories both have.
type Base struct {
	*scene.Document // nil if there is none
	// Shared is the index in ours of the step that it is. It is -1 if the base comes from an earlier merge of the two.
	Shared int
}

// Find returns the base of a merge: what one side last merged of the other, or else the last step that they share.
func Find(ctx context.Context, ours, theirs []scene.Step) (Base, error) {
	i, j, err := common(ctx, ours, theirs)
	if err != nil {
		return Base{}, err
	}
	gave, took := upToLastMerged(ours, theirs), upToLastMerged(theirs, ours)
	switch hasGiven, hasTaken := len(gave) > i+1, len(took) > j+1; {
	case !hasGiven && !hasTaken && i < 0:
		return Base{}, nil
	case !hasGiven && !hasTaken:
		return Base{ours[i].Document, i}, nil
	case !hasGiven || hasTaken && len(upToLastMerged(gave, took)) == len(gave):
		return Base{last(took), -1}, nil
	case !hasTaken || len(upToLastMerged(took, gave)) == len(took):
		return Base{last(gave), -1}, nil
	}
	// The two have swapped files, so both have the merge of those. Where that had a conflict
	// the base has their side, and what we have made of it stands unless they have changed it since.
	earlier, err := Find(ctx, gave, took)
	if err != nil || earlier.Document == nil {
		return Base{last(took), -1}, err
	}
	d, err := merge.Merge(ctx, earlier.Document, last(took), last(gave), nil)
	return Base{d, -1}, err
}

func last(steps []scene.Step) *scene.Document { return steps[len(steps)-1].Document }

// upToLastMerged returns a history as far as the last step that another has merged.
func upToLastMerged(steps, into []scene.Step) []scene.Step {
	merged := mergedBy(into)
	for i, s := range slices.Backward(steps) {
		if merged[s.Descent.ID] {
			return steps[:i+1]
		}
	}
	return nil
}

func mergedBy(steps []scene.Step) map[scene.ID]bool {
	merged := map[scene.ID]bool{}
	for _, s := range steps {
		for _, id := range s.Descent.Merged() {
			merged[id] = id != 0
		}
	}
	return merged
}

// Brought returns the steps that a merge of theirs is the first to bring into ours, with those that theirs had from others.
func Brought(ours, theirs []scene.Step) (brought []scene.ID) {
	known := mergedBy(ours)
	for _, s := range ours {
		known[s.Descent.ID] = true
	}
	for _, s := range theirs {
		for _, id := range append([]scene.ID{s.Descent.ID}, s.Descent.Merged()...) {
			if id != 0 && !known[id] {
				known[id], brought = true, append(brought, id)
			}
		}
	}
	return brought
}
