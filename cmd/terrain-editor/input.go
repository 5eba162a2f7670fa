package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"terrain-editor/editor"
	"terrain-editor/io/heightmap"
	"terrain-editor/io/project"
	"terrain-editor/mesh"
)

// inputFlags are the flags of every command that reads a heightmap or a project.
type inputFlags struct {
	heights   rangeFlag
	spacing   spacingFlag
	worldSize lengthFlag
	size      sizeFlag
	reading   heightmap.Reading
	crop      editor.Area
	repairs   editor.Repairs
	salvage   bool
}

func (f *inputFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.Var(&f.heights, "height-range", "metres for black and white, or for floats 0 and 1 (default the file's own, or 0 to an eighth of the longer side)")
	flags.Var(&f.spacing, "spacing", "metres between the input's samples (default the file's own, or 1, 2, 4, ... to span 1,000 m)")
	flags.Var(&f.worldSize, "world-size", "metres along the longer side, instead of --spacing")
	flags.Var(&f.size, "size", "resample to this many samples, keeping the world size")
	flags.BoolVar(&f.salvage, "salvage", false, "open what is left of a damaged project, and say what is lost")

	reading, encodings := &f.reading, oneOf(heightmap.Gray, heightmap.TerrainRGB, heightmap.Terrarium, heightmap.RGB24)
	flags.Var(flagFor(&reading.Encoding, "NAME", encodings), "encoding", "how colour holds height: gray, terrain-rgb, terrarium or rgb24")
	flags.Var(flagFor(&reading.RawSize, "WxH|N", parseRawSize), "raw-size", "samples of a headerless file")
	flags.Var(flagFor(&reading.RawType, "TYPE", oneOf(heightmap.RawTypes()...)), "raw-type", fmt.Sprintf("sample of a headerless file, one of %v", heightmap.RawTypes()))
	flags.Var(flagFor(&reading.NoData, "V", parseNoData), "nodata", "stored value that marks a void to fill")
	flags.BoolVar(&reading.SingleTile, "single-tile", false, "read this file alone, not its whole set of tiles")
	flags.Var(flagFor(&reading.MaxSamples, "N|WxH", parseMaxSamples), "max-samples", "the most samples to read or resample to (default 16385x16385)")

	repairs := &f.repairs
	flags.Var(flagFor(&f.crop, "X:Z:WIDTH:DEPTH", parseArea), "crop", "keep this rectangle, in metres from the north-west corner")
	flags.BoolVar(&repairs.FlipX, "flip-x", false, "swap west and east")
	flags.BoolVar(&repairs.FlipZ, "flip-z", false, "swap north and south")
	flags.Var(flagFor(&repairs.Turns, "DEGREES", parseTurns), "rotate", "turn clockwise by 90, 180 or 270")
	flags.BoolVar(&repairs.Deterrace, "deterrace", false, "rebuild smooth slopes from 8-bit steps")
	flags.BoolVar(&repairs.Invert, "invert", false, "make black high and white low")
	flags.Var(flagFor(&repairs.Curve, "IN:OUT,...", parseCurve), "curve", "bend heights through points from 0 to 1, such as 0:0,0.5:0.2,1:1")
	flags.BoolVar(&repairs.LowestToZero, "lowest-to-zero", false, "move the terrain so that its lowest point is at 0 m")
	flags.BoolVar(&repairs.SquareCells, "square-cells", false, "resample to the finer spacing along both axes")
}

func (f *inputFlags) options() (editor.OpenOptions, error) {
	if f.spacing.value != (mesh.Spacing{}) && f.worldSize.value != 0 {
		return editor.OpenOptions{}, usageError("give --spacing or --world-size, not both")
	}
	if size := f.size.value; size.X*size.Y > max(mesh.MaxSamples, f.reading.MaxSamples) {
		return editor.OpenOptions{}, usageError("--size %s is too large for the limit on samples; --max-samples %[1]s raises it", &f.size)
	}
	return editor.OpenOptions{
		Range: f.heights.value, Spacing: f.spacing.value, WorldSize: f.worldSize.value, Size: f.size.value,
		Reading: f.reading, Crop: f.crop, Repairs: f.repairs, Salvage: f.salvage,
	}, nil
}

// open reads a heightmap or project as the flags say, and prints its warnings.
func (f *inputFlags) open(cmd *cobra.Command, path string) (*editor.Document, error) {
	options, err := f.options()
	if err != nil {
		return nil, err
	}
	var finish func()
	options.Progress, finish = newProgress(cmd, "Reading")
	document, err := editor.Open(cmd.Context(), path, options)
	finish()
	if errors.Is(err, project.ErrDamaged) {
		if !f.salvage {
			err = fmt.Errorf("%w; --salvage opens what is left", err)
		}
		if backup := path + project.BackupSuffix; editor.IsProject(backup) {
			err = fmt.Errorf("%w; the save before it is in %s", err, backup)
		}
	}
	if err != nil {
		return nil, err
	}
	for _, warning := range append(document.Losses(), document.Warnings()...) {
		warn(cmd, "%s: %s", path, warning)
	}
	return document, nil
}
