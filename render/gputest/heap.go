package gputest

/*
#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
static size_t heap_bytes(void) { struct mallinfo2 m = mallinfo2(); return m.uordblks + m.hblkhd; }
#else
static size_t heap_bytes(void) { return 0; }
#endif
*/
import "C"

// CHeapBytes gives what the driver, its layers, ImGui and SQLite have allocated and not freed. Only glibc tells; elsewhere it is 0.
func CHeapBytes() int64 { return int64(C.heap_bytes()) }
