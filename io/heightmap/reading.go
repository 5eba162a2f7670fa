package heightmap

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"terrain-editor/io/heightmap/internal/raster"
	"terrain-editor/mesh"
)

// Encoding says how a colour becomes a height. The empty one leaves it to the reader.
type Encoding string

// The encodings, for channels from 0 to 255.
const (
	Gray       = Encoding(raster.Gray)       // the level is (R+G+B)/3
	TerrainRGB = Encoding(raster.TerrainRGB) // metres are (65536R + 256G + B)/10 - 10000
	Terrarium  = Encoding(raster.Terrarium)  // metres are 256R + G + B/256 - 32768
	RGB24      = Encoding(raster.RGB24)      // the level is 65536R + 256G + B
)

// RawType is the sample of a headerless file: u, i or f for unsigned, signed or float, its bits,
// and le or be for its byte order, as in "u16le".
type RawType string

// RawTypes returns the samples that a headerless file may have.
func RawTypes() []RawType {
	return []RawType{"u8", "u16le", "u16be", "i16le", "i16be", "u32le", "u32be", "f32le", "f32be"}
}

// Reading settles what a file leaves open. Zero members leave it to the reader.
type Reading struct {
	Encoding Encoding `json:"encoding,omitempty"`
	// RawSize and RawType describe a headerless file.
	RawSize image.Point `json:"raw_size,omitzero"`
	RawType RawType     `json:"raw_type,omitempty"`
	// NoData is a sample value, as the file stores it, that marks a void.
	NoData *float64 `json:"no_data,omitempty"`
	// SingleTile reads a file alone although its name makes it one of a set.
	SingleTile bool `json:"single_tile,omitempty"`
	// MaxSamples replaces [mesh.MaxSamples] as the limit on samples in all.
	MaxSamples int `json:"max_samples,omitempty"`
}

func (r Reading) check() error {
	switch {
	case !slices.Contains([]Encoding{"", Gray, TerrainRGB, Terrarium, RGB24}, r.Encoding):
		return fmt.Errorf("the encoding %q is not %s, %s, %s or %s", r.Encoding, Gray, TerrainRGB, Terrarium, RGB24)
	case r.RawType != "" && !slices.Contains(RawTypes(), r.RawType):
		return fmt.Errorf("the raw type %q is not one of %v", r.RawType, RawTypes())
	case r.MaxSamples < 0:
		return fmt.Errorf("the limit on samples must be positive, not %d", r.MaxSamples)
	case r.RawSize != image.Point{}:
		return mesh.CheckSides(r.RawSize.X, r.RawSize.Y)
	}
	return nil
}

// AmbiguousError says that a headerless file can be read in more than one way.
type AmbiguousError struct {
	// Readings holds the ways, likeliest first.
	Readings []Reading
}

func (e *AmbiguousError) Error() string {
	var ways []string
	for _, r := range e.Readings {
		ways = append(ways, fmt.Sprintf("--raw-size %dx%d --raw-type %s", r.RawSize.X, r.RawSize.Y, r.RawType))
	}
	return "it has no header, and its samples do not settle how to read it; give " + strings.Join(ways, ", or ")
}
