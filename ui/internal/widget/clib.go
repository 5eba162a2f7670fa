package widget

// #include <locale.h>
// #include <stdlib.h>
import "C"

import "unsafe"

// usePointDecimals undoes GTK's choice of locale for numbers, which ImGui formats and parses through C.
func usePointDecimals() {
	name := C.CString("C")
	defer C.free(unsafe.Pointer(name))
	C.setlocale(C.LC_NUMERIC, name)
}

// handToC returns a copy of data in memory that ImGui may keep and free.
func handToC(data []byte) uintptr { return uintptr(C.CBytes(data)) }
