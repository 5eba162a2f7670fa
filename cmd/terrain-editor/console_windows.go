//go:build cgo

package main

import (
	"os"
	"syscall"
	"unsafe"

	"golang.org/x/term"
)

// consoleFiles keeps the collector from closing handles whose numbers Windows has since reused.
var consoleFiles []os.File

// leaveOwnConsole closes the console that Windows opens for a double click. A terminal's console has
// the shell in it too, and stays. This is a console program so that shells wait for its commands.
func leaveOwnConsole() {
	kernel := syscall.NewLazyDLL("kernel32.dll")
	var processes [2]uint32
	count, _, _ := kernel.NewProc("GetConsoleProcessList").Call(uintptr(unsafe.Pointer(&processes)), uintptr(len(processes)))
	if count != 1 {
		return
	}
	for id, file := range map[int]*os.File{syscall.STD_OUTPUT_HANDLE: os.Stdout, syscall.STD_ERROR_HANDLE: os.Stderr} {
		if !term.IsTerminal(int(file.Fd())) {
			continue
		}
		null, err := os.OpenFile(os.DevNull, os.O_WRONLY, 0)
		if err != nil {
			return
		}
		// The file changes in place, since writers already point to it.
		consoleFiles = append(consoleFiles, *file)
		*file = *null
		_, _, _ = kernel.NewProc("SetStdHandle").Call(uintptr(id), null.Fd())
	}
	_, _, _ = kernel.NewProc("FreeConsole").Call()
}
