// The prebuilt Dear ImGui archive calls a function that glibc has only from 2.38 on.
#include <stdarg.h>
#include <stdio.h>

#ifdef __GLIBC__
#if !__GLIBC_PREREQ(2, 38)
int __isoc23_sscanf(const char *text, const char *format, ...) {
	va_list arguments;
	va_start(arguments, format);
	int matched = vsscanf(text, format, arguments);
	va_end(arguments);
	return matched;
}
#endif
#endif
