package main

import "github.com/spf13/cobra"

func newConvertCommand() *cobra.Command {
	var (
		input  inputFlags
		output outputFlags
	)
	cmd := &cobra.Command{
		Use:     "convert IN OUT",
		Short:   "Write a heightmap or project in another format or size",
		Long:    "Write a heightmap or project in another format or size.\n\n" + outputHelp,
		Example: "  terrain-editor convert painted.png island.terrain --world-size 4000 --height-range -20:600",
		Args:    arguments("IN", "OUT"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := output.check(args[1]); err != nil {
				return err
			}
			document, err := input.open(cmd, args[0])
			if err != nil {
				return err
			}
			return output.write(cmd, args[1], document)
		},
	}
	input.add(cmd)
	output.add(cmd)
	return cmd
}
