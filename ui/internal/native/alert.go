package native

import "github.com/sqweek/dialog"

// Alert shows an error in a message box, if there is a display to show it on.
func Alert(title, message string) {
	defer func() { _ = recover() }() // the library panics when GTK did not start
	dialog.Message("%s", message).Title(title).Error()
}
