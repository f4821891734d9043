package palette_test

import (
	"fmt"
	"log"
	"strings"

	"karst/vox/palette"
	"karst/world"
)

func ExamplePalette_AppendTo() {
	p, err := palette.Decode(strings.NewReader("#ff8000 Ember\n#102030\n"))
	if err != nil {
		log.Fatal(err)
	}
	materials, ids, err := p.AppendTo(world.New().Materials)
	if err != nil {
		log.Fatal(err)
	}
	for _, id := range ids {
		fmt.Println(id, materials[id].Name, materials[id].Colour)
	}
	// Output:
	// 1 Ember [255 128 0]
	// 2 #102030 [16 32 48]
}
