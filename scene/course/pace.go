package course

// Eased returns the share of a way that is done at a share t of its time, on a cubic that leaves and arrives at
// some multiples of the mean pace. With both from 0 to 3 it never turns back.
func Eased(t, leaving, arriving float64) float64 {
	return t*t*(3-2*t) + t*(1-t)*((1-t)*leaving-t*arriving)
}

// PaceBetween returns the pace at which to pass from one stretch to the next. It is their harmonic mean, which
// is less than twice either and so keeps [Eased] from overshooting, or rest if the second turns back.
func PaceBetween(before, after float64) float64 {
	if before*after <= 0 {
		return 0
	}
	return 2 * before * after / (before + after)
}
