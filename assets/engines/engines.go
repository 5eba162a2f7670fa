// Package engines holds the templates of the files that export writes for game engines.
package engines

import "embed"

// Templates has the text/template files. They print numbers with a function n, and users' names with cs, for
// a C# string, or word, for an identifier.
//
//go:embed *.tmpl
var Templates embed.FS
