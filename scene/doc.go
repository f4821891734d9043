// Package scene is the document: a world, its objects, its looks and its settings, as one value
// that never changes. Each change returns another [Document], which shares all that is the same,
// so undo, previews, saving and uploading compare pointers. A [History] is a list of them.
//
// Every object has a [Kind], which declares its properties, its bounds, its outline and what it
// stamps. [Document.WithObjects] takes a changed set of objects, and brings the world's voxels up
// to date with them. Package karst/tools/objects has the gestures that a user makes, which also
// respect locks.
//
// An object stores only the values that were set, and they mean the same without its class. [Document.EntityOf] joins the two,
// so a file of classes can change or go and no object is rewritten.
//
// A layer of prefabs holds no voxels. Each chunk lists the copies that reach it, and makes its patch when something reads it.
// The lists are also the spatial index, for stamping again and for [Document.Near]. A kind gets all this from [StampCopies].
package scene
