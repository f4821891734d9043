// Package heap gives freed memory back to the system.
package heap

/*
#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
static void trim(void) { malloc_trim(0); }
#else
static void trim(void) {}
#endif
*/
import "C"

import "runtime/debug"

// Trim returns the free pages of Go's heap and of C's. It waits for a collection. Left to itself, Go
// does so over minutes, and glibc keeps the most that the driver's shader compiler ever took.
func Trim() {
	debug.FreeOSMemory()
	C.trim()
}
