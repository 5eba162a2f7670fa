package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"terrain-editor/editor"
)

func newApplyCommand() *cobra.Command {
	var (
		input  inputFlags
		output outputFlags
	)
	cmd := &cobra.Command{
		Use:     "apply IN RECIPE.json OUT",
		Short:   "Run a recipe of edits on a heightmap or project",
		Long:    "Run a recipe, a JSON list of edits, on a heightmap or project.\nFiles that it names are relative to it. If any edit fails, nothing is written.\n\n" + outputHelp,
		Example: "  terrain-editor apply island.terrain harbour.json harbour.terrain",
		Args:    arguments("IN", "RECIPE.json", "OUT"),
		RunE: func(cmd *cobra.Command, args []string) error {
			in, recipePath, out := args[0], args[1], args[2]
			if err := output.check(out); err != nil {
				return err
			}
			recipe, err := editor.ReadRecipe(recipePath)
			if err != nil {
				return err
			}
			document, err := input.open(cmd, in)
			if err != nil {
				return err
			}
			told := document.Warnings()
			progress, finish := newProgress(cmd, "Applying")
			err = recipe.Run(cmd.Context(), document, progress)
			finish()
			if err != nil {
				return fmt.Errorf("cannot apply %s: %w", recipePath, err)
			}
			for _, warning := range document.Warnings() {
				if !slices.Contains(told, warning) {
					warn(cmd, "%s: %s", recipePath, warning)
				}
			}
			return output.write(cmd, out, document)
		},
	}
	input.add(cmd)
	output.add(cmd)
	return cmd
}
