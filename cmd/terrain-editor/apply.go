package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"terrain-editor/editor"
)

// maxRecipeBytes keeps a wrong argument, such as a huge heightmap, from being read whole.
const maxRecipeBytes = 64 << 20

func newApplyCommand() *cobra.Command {
	var (
		input  inputFlags
		output outputFlags
	)
	cmd := &cobra.Command{
		Use:     "apply IN RECIPE.json OUT",
		Short:   "Run a recipe of edits on a heightmap or project",
		Long:    "Run a recipe, a JSON list of edits, on a heightmap or project.\nIf any edit fails, nothing is written.\n\n" + outputHelp,
		Example: "  terrain-editor apply island.terrain harbour.json harbour.terrain",
		Args:    arguments("IN", "RECIPE.json", "OUT"),
		RunE: func(cmd *cobra.Command, args []string) error {
			in, recipePath, out := args[0], args[1], args[2]
			if err := output.check(out); err != nil {
				return err
			}
			recipe, err := readRecipe(recipePath)
			if pathError, ok := errors.AsType[*fs.PathError](err); ok {
				err = pathError.Err
			}
			if err != nil {
				return fmt.Errorf("cannot read %s: %w", recipePath, err)
			}
			document, err := input.open(cmd, in)
			if err != nil {
				return err
			}
			progress, finish := newProgress(cmd, "Applying")
			err = recipe.Run(cmd.Context(), document, progress)
			finish()
			if err != nil {
				return fmt.Errorf("cannot apply %s: %w", recipePath, err)
			}
			return output.write(cmd, out, document)
		},
	}
	input.add(cmd)
	output.add(cmd)
	return cmd
}

func readRecipe(path string) (*editor.Recipe, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, maxRecipeBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxRecipeBytes {
		return nil, fmt.Errorf("a recipe can be at most %d MB", maxRecipeBytes>>20)
	}
	return editor.ParseRecipe(data)
}
