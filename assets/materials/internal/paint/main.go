// Paint writes the built-in ground textures into the folder that its argument names.
//
// Each is built up on a torus, from noise and from blades and stones laid one by one, so it tiles.
// Every run on one kind of processor gives the same bytes.
package main

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"os"
	"path/filepath"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: paint DIR")
		os.Exit(2)
	}
	for name, paint := range map[string]func() *canvas{"grass": grass, "rock": rock, "gravel": gravel, "sand": sand, "snow": snow} {
		colour, relief := paint().pictures()
		for file, picture := range map[string]image.Image{name: colour, name + "_relief": relief} {
			if err := save(filepath.Join(os.Args[1], file+".jpg"), picture); err != nil {
				fmt.Fprintln(os.Stderr, err)
				os.Exit(1)
			}
		}
	}
}

// save spends more bytes on smooth pictures, in which blocks would show, than on busy ones.
func save(path string, picture image.Image) error {
	const mostBytes = 260 << 10
	var file bytes.Buffer
	for quality := 98; quality > 0; quality -= 2 {
		file.Reset()
		if err := jpeg.Encode(&file, picture, &jpeg.Options{Quality: quality}); err != nil {
			return err
		}
		if file.Len() <= mostBytes {
			break
		}
	}
	return os.WriteFile(path, file.Bytes(), 0o666)
}
