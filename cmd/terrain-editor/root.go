package main

import (
	"os"
	"strings"

	"github.com/spf13/cobra"
)

func newRootCommand() *cobra.Command {
	var input inputFlags
	root := &cobra.Command{
		Use:   "terrain-editor [FILE]",
		Short: "Import a heightmap, sculpt it, and export game-ready terrain",
		Long: `Import a heightmap, sculpt it, and export game-ready terrain.

Without a command, the editor opens on FILE (a heightmap or a .terrain
project), or on the sample island.`,
		Args:                       fileOrNothing,
		SilenceErrors:              true,
		SilenceUsage:               true,
		SuggestionsMinimumDistance: 2,
		RunE: func(cmd *cobra.Command, args []string) error {
			options, err := input.options()
			if err != nil {
				return err
			}
			var path string
			if len(args) > 0 {
				path = args[0]
			} else if cmd.Flags().NFlag() > 0 {
				return usageError("the flags describe a FILE, and none is given")
			}
			return openWindow(cmd.Context(), path, options)
		},
	}
	input.add(root)
	root.AddCommand(newInfoCommand())
	root.AddCommand(newConvertCommand())
	root.AddCommand(newExportCommand())
	root.AddCommand(newVerifyCommand())
	root.AddCommand(newRenderCommand())
	root.AddCommand(newApplyCommand())
	root.AddCommand(newGenerateCommand())
	root.AddCommand(newViewCommand())
	return root
}

// fileOrNothing tells a mistyped command from a file to open.
func fileOrNothing(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	if _, err := os.Stat(args[0]); err != nil && !strings.ContainsAny(args[0], `./\`) {
		if similar := cmd.SuggestionsFor(args[0]); len(similar) > 0 {
			return usageError("%q is not a command or a file; did you mean %q?", args[0], similar[0])
		}
		return usageError("%q is not a command or a file", args[0])
	}
	return arguments("FILE")(cmd, args)
}
