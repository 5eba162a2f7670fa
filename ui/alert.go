package ui

import "terrain-editor/ui/internal/native"

// Alert shows an error in the system's own message box, which needs no OpenGL, and waits until that is closed.
// Like [Run], it must be called on the program's main thread. Without a display, it does nothing.
func Alert(message string) { native.Alert(productName, message) }
