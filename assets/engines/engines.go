// Package engines holds the templates of the files that export writes for game engines.
package engines

import "embed"

// Templates has the text/template files. They print numbers with a function n.
//
//go:embed *.tmpl
var Templates embed.FS
