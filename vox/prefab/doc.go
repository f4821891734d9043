// Package prefab holds reusable models: the built-in set, and the .vox files in
// the user's folders, which it watches. Package tools places them.
//
//	library := prefab.Open(prefab.Options{Folders: folders, Wake: wakeWindow})
//	defer library.Close()
//
//	// Each frame:
//	snapshot, changed := library.Poll()
//	for _, m := range changed {
//		w, err = m.Refresh(w) // placed copies follow their file
//	}
//	entries := snapshot.Search(query) // thumbnails render entry.Model.World()
//
//	// When one is chosen:
//	w, p, err := entry.Model.Adopt(w)
//	w, ref, err := tools.Place(w, world.Placement{Prefab: p, At: at})
//
// [Save] writes a selection to a folder, where the library then finds it.
package prefab
