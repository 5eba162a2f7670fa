//go:build cgo

package main

import (
	"fmt"
	"image/png"
	"io"

	"github.com/spf13/cobra"

	"terrain-editor/io/atomicfile"
	"terrain-editor/ui/picture"
)

func newRenderCommand() *cobra.Command {
	var (
		input inputFlags
		flags renderFlags
	)
	cmd := &cobra.Command{
		Use:   "render IN --out PNG",
		Short: "Draw a picture of a terrain",
		Long: `Draw a picture of a heightmap or project with the editor's renderer.

It needs a display, though it shows no window. On a server, put "xvfb-run -a"
before the command.`,
		Example: "  terrain-editor render island.terrain --out island.png --overlay variance,wireframe",
		Args:    arguments("IN"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := flags.check(args[0]); err != nil {
				return err
			}
			options, err := flags.options()
			if err != nil {
				return err
			}
			document, err := input.open(cmd, args[0])
			if err != nil {
				return err
			}
			frame, err := flags.frame(document, options)
			if err != nil {
				return err
			}
			p, err := picture.Take(cmd.Context(), document, frame)
			if err != nil {
				return err
			}
			for _, warning := range p.Warnings {
				warn(cmd, "%s", warning)
			}
			if err := atomicfile.Write(flags.out, func(w io.Writer) error { return png.Encode(w, p.Image) }); err != nil {
				return err
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s: %d x %d pixels, %d triangles\n", flags.out, frame.Size.X, frame.Size.Y, p.Triangles)
			return err
		},
	}
	input.add(cmd)
	flags.add(cmd)
	return cmd
}
