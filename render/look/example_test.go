package look_test

import (
	"fmt"

	"karst/render/look"
)

func ExampleParse() {
	l, err := look.Parse([]byte("base = 'dusk'\n[exposure]\nev = -0.5\n"))
	fmt.Println(l.Sky.Hour, l.Exposure.EV, err)
	fmt.Println(l.Set("grade.curve", "aces"), l.Grade.Curve == look.ACES)
	fmt.Println(l.Set("sky.huor", "7"))
	// Output:
	// 18.25 -0.5 <nil>
	// <nil> true
	// there is no setting "sky.huor"; did you mean sky.hour?
}
