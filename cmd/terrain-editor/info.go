package main

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"terrain-editor/editor"
)

const histogramBins = 16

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
	Assumed     []string   `json:"assumed"`
	Voids       int        `json:"voids"`
	Terraced    bool       `json:"terraced"`
	Histogram   []int      `json:"histogram"`
	Source      string     `json:"source,omitzero"`
}

func describe(path string, document *editor.Document) fileFacts {
	surface := document.Surface()
	east, south := surface.Extent()
	extremes := surface.Range()
	source := document.Source()
	if document.Path() == "" {
		source.Path = "" // a heightmap is its own source
	}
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
		Assumed:     append([]string{}, source.Assumed...),
		Voids:       source.Voids,
		Terraced:    source.Terraced,
		Histogram:   editor.Histogram(surface, extremes, histogramBins),
		Source:      source.Path,
	}
}

func (f fileFacts) writeJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(f)
}

func (f fileFacts) writeText(w io.Writer) error {
	var text strings.Builder
	fmt.Fprintf(&text, `File          %s
Format        %s
Samples       %d x %d
Spacing       %.7g x %.7g m
World size    %.7g x %.7g m
Height range  %.7g to %.7g m (black to white)
Heights       %.7g to %.7g m (lowest to highest)
`, f.File, f.Format, f.Width, f.Height, f.Spacing[0], f.Spacing[1], f.WorldSize[0], f.WorldSize[1],
		f.HeightRange[0], f.HeightRange[1], f.Min, f.Max)
	if f.Source != "" {
		fmt.Fprintf(&text, "Source        %s\n", f.Source)
	}
	fmt.Fprintf(&text, "Voids filled  %d\n", f.Voids)
	for _, sentence := range f.Assumed {
		fmt.Fprintf(&text, "Assumed       %s\n", sentence)
	}
	if f.Min < f.Max {
		text.WriteString("Histogram     share of the samples, from each height to the next\n")
		const longestBar = 40
		most, span := slices.Max(f.Histogram), float64(f.Max)-float64(f.Min)
		for i, count := range f.Histogram {
			bar := strings.Repeat("#", (count*longestBar+most-1)/most)
			line := fmt.Sprintf("%10.5g m  %5.1f%% %s", float64(f.Min)+span*float64(i)/histogramBins, 100*float64(count)/float64(f.Width*f.Height), bar)
			text.WriteString(strings.TrimRight(line, " ") + "\n")
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}
