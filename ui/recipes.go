package ui

import (
	"io"
	"path/filepath"

	"terrain-editor/io/atomicfile"
	"terrain-editor/ui/internal/native"
)

var recipeFilter = native.Filter{Name: "Recipes", Extensions: []string{".json"}}

func (a *app) askToSaveRecipe() {
	a.askWhereToSave("Save as recipe", recipeFilter, func(path string) {
		recipe, err := a.doc.Recipe(filepath.Dir(path))
		if err == nil {
			err = atomicfile.Write(path, func(w io.Writer) error { _, err := w.Write(recipe); return err })
		}
		if a.fail("Cannot save", err); err == nil {
			a.notice = "Saved " + path
		}
	})
}
