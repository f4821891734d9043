package ui

/*
// cimgui-go's prebuilt library was compiled against glibc 2.38, which renamed sscanf.
// This weak definition lets it link on older systems.
#include <stdarg.h>

extern int __isoc99_vsscanf(const char *text, const char *format, va_list arguments);

__attribute__((weak)) int __isoc23_sscanf(const char *text, const char *format, ...) {
	va_list arguments;
	va_start(arguments, format);
	int count = __isoc99_vsscanf(text, format, arguments);
	va_end(arguments);
	return count;
}
*/
import "C"
