package main

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func TestShippedFilesAreWhatThisProgramWrites(t *testing.T) {
	dir := t.TempDir()
	if err := write(dir); err != nil {
		t.Fatal(err)
	}
	made, shipped := os.DirFS(dir), os.DirFS(filepath.Join("..", "..", "props"))
	names, _ := fs.Glob(shipped, "*.[gm][le]*")
	if written, _ := fs.Glob(made, "*"); len(written) != len(names) || len(names) != 8 {
		t.Fatalf("wrote %v, and %v are shipped", written, names)
	}
	if runtime.GOARCH != "amd64" {
		t.Skip("other processors fuse multiplications and additions, and may round a vertex the other way")
	}
	for _, name := range names {
		want, _ := fs.ReadFile(made, name)
		if got, err := fs.ReadFile(shipped, name); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s is out of date (%v): run go generate ./assets/props", name, err)
		}
	}
}
