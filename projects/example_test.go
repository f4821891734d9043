package projects_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"karst/projects"
	"karst/scene"
	"karst/world"
)

// An editor opens a project, makes a change, and ends without saving it.
func Example() {
	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	path, recovery := filepath.Join(dir, "cave.karst"), filepath.Join(dir, "recovery")
	if err := projects.Write(context.Background(), path, projects.NewState(scene.New(world.New())), nil); err != nil {
		log.Fatal(err)
	}

	session, state, _, err := projects.Open(recovery, path, nil)
	if err != nil {
		log.Fatal(err)
	}
	lit, err := state.Document().Put(scene.Light.New([3]float64{0, 0, 30}))
	if err != nil {
		log.Fatal(err)
	}
	session.Record(state.WithStep("Add a light", lit))
	if err := session.Close(); err != nil {
		log.Fatal(err)
	}

	left, err := projects.Recoverable(recovery)
	if err != nil {
		log.Fatal(err)
	}
	session, state, _, err = projects.Recover(left[0], nil)
	if err != nil {
		log.Fatal(err)
	}
	defer session.Close()
	fmt.Println(session.Name(), state.Steps[state.At].Label, session.Modified())
	fmt.Println(session.Save(state).Wait(), session.Modified())
	// Output:
	// cave Add a light true
	// <nil> false
}
