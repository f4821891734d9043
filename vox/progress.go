package vox

// WithProgress returns the same plan, with Write reporting to another function.
func (p *ExportPlan) WithProgress(report func(done float64)) *ExportPlan {
	other := *p
	other.progress = report
	return &other
}
