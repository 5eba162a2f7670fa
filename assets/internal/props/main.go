// Props writes the built-in models and their meta files into the folder that its argument names.
//
// Models are in metres, face -Z, and stand on the origin with a footing below it for sloping ground.
package main

import (
	"fmt"
	"os"
	"path/filepath"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: props DIR")
		os.Exit(2)
	}
	if err := write(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "props:", err)
		os.Exit(1)
	}
}

func write(dir string) error {
	files := map[string][]byte{
		"flag.meta": []byte(flagMeta), "turbine.meta": []byte(turbineMeta), "boat.meta": []byte(boatMeta),
	}
	for _, root := range []node{tree(), rock(), flag(), turbine(), boat()} {
		data, err := encode(root)
		if err != nil {
			return err
		}
		files[root.name+".glb"] = data
	}
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o666); err != nil {
			return err
		}
	}
	return nil
}
