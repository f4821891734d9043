// Package prefab holds reusable models: the built-in set, and the .vox files in
// the user's folders, which it watches. Package tools places them.
//
//	library := prefab.Open(prefab.Options{Folders: folders, Wake: wakeWindow})
//	defer library.Close()
//
//	// Each frame:
//	snapshot, changed := library.Poll()
//	for _, m := range changed {
//		d, err = m.Refresh(d) // placed copies follow their file
//	}
//	entries := snapshot.Search(query) // thumbnails render entry.Model.World()
//
//	// When one is chosen:
//	d, p, err := entry.Model.Adopt(d)
//	d, err = objects.Add(d, scene.NewPrefab(world.Placement{Prefab: p, At: at})).Do(ctx, nil)
//
// [OfSelection] and [OfObjects] make a model, and [Save] writes one to a folder, where the library then finds it.
package prefab
