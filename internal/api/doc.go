// Package api guards the promise that a program written against one release of
// Karst builds against every later one. Its test lists all that the packages
// outside internal/ export, and compares that with api.txt.
//
// After adding to the API, write the listing anew and commit it:
//
//	go test ./internal/api -update
package api
