package editor

import (
	"maps"
	"slices"
	"strconv"

	"karst/render/budget"
)

// The budget is undone with the looks: its changes are lookChanges, whose Key is that of a line, or presetKey.
const ofBudget lookOwner = "budget"

const presetKey = "preset"

func budgetTexts(b budget.Budget) map[string]string {
	texts := map[string]string{presetKey: b.Preset.String()}
	for key, limit := range b.Own() {
		texts[key] = strconv.FormatFloat(limit, 'g', -1, 64)
	}
	return texts
}

func budgetChanges(old, now budget.Budget) (changes []lookChange) {
	from, to := budgetTexts(old), budgetTexts(now)
	either := maps.Clone(from)
	maps.Copy(either, to)
	for _, key := range slices.Sorted(maps.Keys(either)) {
		if from[key] != to[key] {
			changes = append(changes, lookChange{ofBudget, key, from[key], to[key]})
		}
	}
	return changes
}

// replayBudget returns the budget with one side of a change, or as it is if that cannot be taken.
func replayBudget(b budget.Budget, key, text string) budget.Budget {
	if key == presetKey {
		b.Preset, _ = budget.ParsePreset(text)
	} else if limit, err := strconv.ParseFloat(text, 64); err == nil {
		b, _ = b.With(key, limit)
	} else {
		b = b.Without(key)
	}
	return b
}

func describeBudgetChanges(changes []lookChange) string {
	switch c := changes[0]; {
	case len(changes) > 1:
		return "Budget: " + counted(len(changes), "limit")
	case c.Key == presetKey:
		return "Budget: " + c.To
	default:
		return "Budget: " + c.Key
	}
}
