package budget_test

import (
	"fmt"

	"karst/render/budget"
	"karst/render/look"
)

func ExampleBudget_Judge() {
	b, err := budget.Budget{Preset: budget.Integrated}.With("lights.placed", 8)
	if err != nil {
		fmt.Println(err)
		return
	}
	// A renderer's Usage method gives all the figures.
	for _, line := range b.Judge(budget.Usage{Lamps: 12}, look.Default()) {
		if line.State == budget.Over {
			fmt.Printf("%s: %g of %g. %s\n", line.Title, line.Value, line.Limit, line.Advice)
		}
	}
	// Output: Placed lights: 12 of 8. Switch some off with the Light tool.
}
