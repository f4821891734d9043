package window

/*
#cgo pkg-config: alsa
#include <alsa/asoundlib.h>

static void unsaid(const char *file, int line, const char *function, int err, const char *format, ...) {}
static void quietALSA(void) { snd_lib_error_set_handler(unsaid); }
*/
import "C"

// quietDrivers keeps ALSA from printing dozens of lines for each device that is not there.
func quietDrivers() { C.quietALSA() }
