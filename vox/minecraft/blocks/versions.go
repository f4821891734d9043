package blocks

import "strings"

// The data versions of the releases that matter here.
const (
	Version113 = 1519 // the first with today's block states
	version114 = 1952
	version116 = 2566
	version117 = 2724
	version119 = 3105
	version120 = 3463

	// DefaultVersion is that of 1.20.1. WorldEdit brings an older file up to date, and turns a newer one's unknown blocks into air.
	DefaultVersion = 3465
)

var renames = []struct {
	from, to string
	since    int32
}{
	{"sign", "oak_sign", version114}, {"wall_sign", "oak_wall_sign", version114}, {"stone_slab", "smooth_stone_slab", version114},
	{"grass_path", "dirt_path", version117}, {"grass", "short_grass", 3698}, {"chain", "iron_chain", 4554},
}

// Renamed returns a state of one data version under the name that it has in a later one.
func Renamed(state string, from, to int32) string {
	for _, r := range renames {
		if from < r.since && r.since <= to && IDOf(state) == vanilla+":"+r.from {
			return strings.Replace(state, ":"+r.from, ":"+r.to, 1)
		}
	}
	return state
}
