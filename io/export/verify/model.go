package verify

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path"
)

// model is one level of one patch, as read from any mesh format.
type model struct {
	translation    [3]float64
	placed         bool // positions are relative to translation, which should be the patch's origin
	surface, skirt primitive
	buffer         []byte
	obj            objParser
}

// primitive is a list of triangles. Readers promise that indices are in range and come in threes,
// and that normals and uvs are either empty or one a position.
type primitive struct {
	positions, normals []float32 // three a vertex
	uvs                []float32 // two a vertex, from the north-west
	indices            []uint32
}

func (p *primitive) reset() {
	*p = primitive{p.positions[:0], p.normals[:0], p.uvs[:0], p.indices[:0]}
}

// meshFile is a file of one or more models.
type meshFile interface {
	// read fills m from the named node, or from the only one if node is empty. It refuses lists
	// longer than a patch with this many samples could need.
	read(node string, samples int, m *model) error
}

func openMeshFile(name string, r io.ReaderAt, size int64) (meshFile, error) {
	switch path.Ext(name) {
	case ".glb":
		return openGLB(r, size)
	case ".obj":
		return openOBJ(r, size)
	}
	return nil, errors.New("it is neither GLB nor OBJ")
}

// scene is a mesh file that holds many patches. It stays open, and each is read from it in turn.
type scene struct {
	meshFile // nil if it cannot be read, which is reported once
	file     *os.File
}

func (c *checker) openScenes(found *findings) {
	c.scenes = make(map[string]scene)
	open := func(level levelEntry) {
		if _, done := c.scenes[level.File]; done || level.Node == "" {
			return
		}
		c.folder.requireListed(level.File, found)
		var s scene
		file, size, err := c.folder.open(level.File)
		if err == nil {
			s.file = file
			s.meshFile, err = openMeshFile(level.File, file, size)
		} else if listed := c.folder.byName[level.File]; listed != nil {
			listed.seen.Store(true)
		}
		if err != nil {
			found.add(level.File, "%v", err)
		}
		c.scenes[level.File] = s
	}
	for _, p := range c.Patches {
		for _, level := range p.Levels {
			open(level)
		}
		if p.Collision != nil {
			open(*p.Collision)
		}
	}
}

func (c *checker) closeScenes() {
	for _, s := range c.scenes {
		if s.file != nil {
			_ = s.file.Close() // it was only read
		}
	}
}

// mostBytes is more than any format needs for a patch with this many samples.
func mostBytes(samples int) int64 { return 1<<20 + 512*int64(samples) }

// loadModel fills w.model, or reports why it cannot.
func (c *checker) loadModel(w *worker, p *patchResult, level levelEntry) bool {
	samples := p.region.Dx() * p.region.Dy()
	var (
		file meshFile
		err  error
	)
	if level.Node != "" {
		if file = c.scenes[level.File].meshFile; file == nil {
			return false
		}
	} else {
		data, ok := c.folder.load(level.File, mostBytes(samples), &w.file, &p.findings)
		if !ok {
			return false
		}
		file, err = openMeshFile(level.File, bytes.NewReader(data), int64(len(data)))
	}
	if err == nil {
		w.model.surface.reset()
		w.model.skirt.reset()
		err = file.read(level.Node, samples, &w.model)
	}
	if err != nil {
		p.add(level.name(), "%v", err)
	}
	return err == nil
}
