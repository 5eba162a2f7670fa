// Icon draws the editor's icon into a .png, or into an .ico of every size that Windows uses.
package main

import (
	"bytes"
	"encoding/binary"
	"flag"
	"image"
	"image/png"
	"log"
	"os"
	"path/filepath"
)

func main() {
	side := flag.Int("size", 256, "pixels along a PNG's side")
	flag.Parse()
	if flag.NArg() != 1 || *side < 1 || *side > 1024 {
		log.Fatal("usage: icon [-size 1..1024] OUT.png|OUT.ico")
	}
	var data []byte
	var err error
	if filepath.Ext(flag.Arg(0)) == ".ico" {
		data, err = encodeICO(16, 24, 32, 48, 64, 256)
	} else {
		data, err = encodePNG(paint(*side))
	}
	if err == nil {
		err = os.WriteFile(flag.Arg(0), data, 0o666)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func encodePNG(picture image.Image) ([]byte, error) {
	var out bytes.Buffer
	err := png.Encode(&out, picture)
	return out.Bytes(), err
}

// encodeICO returns a directory of pictures, followed by each as a PNG.
func encodeICO(sides ...int) ([]byte, error) {
	const headerBytes, entryBytes = 6, 16
	directory := []byte{0, 0, 1, 0, byte(len(sides)), 0}
	var pictures []byte
	for _, side := range sides {
		data, err := encodePNG(paint(side))
		if err != nil {
			return nil, err
		}
		// A side of 256 is written as 0. There is no palette, one plane, and 32 bits a pixel.
		directory = append(directory, byte(side), byte(side), 0, 0, 1, 0, 32, 0)
		directory = binary.LittleEndian.AppendUint32(directory, uint32(len(data)))
		directory = binary.LittleEndian.AppendUint32(directory, uint32(headerBytes+entryBytes*len(sides)+len(pictures)))
		pictures = append(pictures, data...)
	}
	return append(directory, pictures...), nil
}
