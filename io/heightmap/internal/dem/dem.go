// Package dem decodes elevation models: Binary Terrain, SRTM, ESRI ASCII and Terragen.
package dem

import (
	"encoding/binary"
	"fmt"
	"math"
)

// void is the no-data value of Binary Terrain and SRTM.
const void = -32768.0

func cutShort(format string, have, width, height int) error {
	return fmt.Errorf("the %s is cut short or damaged: %d bytes cannot hold the %d x %d samples that its header promises; copy or export it again",
		format, have, width, height)
}

// Both Binary Terrain and Terragen are little-endian.
func int16At(data []byte, at int) int { return int(int16(binary.LittleEndian.Uint16(data[at:]))) }
func int32At(data []byte, at int) int { return int(int32(binary.LittleEndian.Uint32(data[at:]))) }

func float32At(data []byte, at int) float64 {
	return float64(math.Float32frombits(binary.LittleEndian.Uint32(data[at:])))
}
