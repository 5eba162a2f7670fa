package main

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"terrain-editor/editor"
)

func newInfoCommand() *cobra.Command {
	var (
		input  inputFlags
		asJSON bool
	)
	cmd := &cobra.Command{
		Use:     "info FILE",
		Short:   "Describe a heightmap or project as the editor reads it",
		Example: "  terrain-editor info island.png --height-range 0:320 --json",
		Args:    arguments("FILE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			document, err := input.open(cmd, args[0])
			if err != nil {
				return err
			}
			facts := describe(args[0], document)
			if asJSON {
				return facts.writeJSON(cmd.OutOrStdout())
			}
			return facts.writeText(cmd.OutOrStdout())
		},
	}
	input.add(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

// fileFacts is what info prints. Scripts depend on the JSON names.
type fileFacts struct {
	File        string     `json:"file"`
	Format      string     `json:"format"`
	Width       int        `json:"width"`
	Height      int        `json:"height"`
	Spacing     [2]float64 `json:"spacing"`
	WorldSize   [2]float64 `json:"world_size"`
	HeightRange [2]float64 `json:"height_range"`
	Min         float32    `json:"min"`
	Max         float32    `json:"max"`
	Warnings    []string   `json:"warnings"`
}

func describe(path string, document *editor.Document) fileFacts {
	surface := document.Surface()
	east, south := surface.Extent()
	extremes := surface.Range()
	return fileFacts{
		File:        path,
		Format:      document.Description(),
		Width:       surface.Size().X,
		Height:      surface.Size().Y,
		Spacing:     [2]float64{surface.Spacing().X, surface.Spacing().Z},
		WorldSize:   [2]float64{east, south},
		HeightRange: [2]float64{document.Range().Low, document.Range().High},
		Min:         float32(extremes.Low),
		Max:         float32(extremes.High),
		Warnings:    append([]string{}, document.Warnings()...), // never null
	}
}

func (f fileFacts) writeJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(f)
}

func (f fileFacts) writeText(w io.Writer) error {
	_, err := fmt.Fprintf(w, `File          %s
Format        %s
Samples       %d x %d
Spacing       %.7g x %.7g m
World size    %.7g x %.7g m
Height range  %.7g to %.7g m (black to white)
Heights       %.7g to %.7g m (lowest to highest)
`, f.File, f.Format, f.Width, f.Height, f.Spacing[0], f.Spacing[1], f.WorldSize[0], f.WorldSize[1],
		f.HeightRange[0], f.HeightRange[1], f.Min, f.Max)
	return err
}
