package verify

import (
	"context"
	"image"
	"math"
	"path"

	"terrain-editor/mesh/parallel"
)

// batch is how many patches are read before their seams are checked and their borders dropped.
const batch = 256

// patchResult is what remains of a patch once its files are read.
type patchResult struct {
	findings
	region    image.Rectangle
	levels    []*outline // nil where a level is too broken to have one
	collision *outline
	rims      []*rim   // of the height tiles, likewise
	maps      [2]*rim  // normals and slopes
	images    []*slice // nil where unreadable
	splat     []*slice // up to the first that is unreadable
	colour    *slice
	maxError  float64
	measured  bool
	seams     int
}

// worker holds one core's buffers.
type worker struct {
	file    []byte
	source  []float32 // true heights: of a mesh's patch, or of the rows of a tile or a map
	model   model
	surface surface
	rasters rasterReader
	totals  []uint16 // of the splat maps
	props   []prop
}

// checkPatches goes through the patches row by row, so that the borders of about one row are in
// memory at a time.
func (c *checker) checkPatches(ctx context.Context, entries []*patchEntry, report *Report, progress parallel.Progress) error {
	results := make([]*patchResult, len(entries))
	across := c.grid().X
	step := progress.Steps(len(entries))
	for first := 0; first < len(entries); first += batch {
		count := min(batch, len(entries)-first)
		err := parallel.Each(ctx, count, func(w *worker, i int) (err error) {
			defer step()
			if entry := entries[first+i]; entry != nil {
				results[first+i], err = c.checkPatch(w, entry)
			}
			return err
		})
		if err != nil {
			return err
		}
		err = parallel.Each(ctx, count, func(_ *struct{}, i int) error {
			if i += first; i%across > 0 {
				c.checkSeam(results[i], results[i-1], west)
			}
			if i >= across {
				c.checkSeam(results[i], results[i-across], north)
			}
			return nil
		})
		if err != nil {
			return err
		}
		for i := first; i < first+count; i++ {
			if results[i] != nil {
				c.record(results[i], report)
			}
			if i >= across {
				results[i-across] = nil
			}
		}
	}
	return nil
}

func (c *checker) record(p *patchResult, report *Report) {
	report.take(&p.findings)
	report.Seams += p.seams
	report.MaxError = max(report.MaxError, p.maxError)
	if p.measured { // a shared row counts once
		own := p.region.Intersect(image.Rectangle{Max: p.region.Min.Add(image.Pt(c.Patch, c.Patch))})
		if p.region.Max.X == c.Width {
			own.Max.X = c.Width
		}
		if p.region.Max.Y == c.Height {
			own.Max.Y = c.Height
		}
		report.Samples += int64(own.Dx()) * int64(own.Dy())
	}
}

func (c *checker) checkPatch(w *worker, entry *patchEntry) (*patchResult, error) {
	index := image.Pt(entry.X, entry.Z)
	p := &patchResult{findings: findings{patch: index}, region: c.region(index)}
	c.checkOrigin(p, entry.Origin)
	if err := c.checkMaps(w, p, entry); err != nil {
		return nil, err
	}
	c.checkImages(w, p, entry)
	c.checkSplat(w, p, entry)
	c.checkColour(w, p, entry)
	c.readProps(w, p, entry)
	if c.Tiles != nil {
		c.checkPropsOnTiles(w, p, entry.Props)
		return p, c.checkTiles(w, p, entry)
	}
	if c.source != nil {
		if err := c.source.Read(p.region, parallel.Resize(&w.source, p.region.Dx()*p.region.Dy())); err != nil {
			return nil, err
		}
	}
	c.checkMeshes(w, p, entry)
	return p, nil
}

func (c *checker) checkOrigin(p *patchResult, origin [3]float64) {
	corner := [3]float64{float64(p.region.Min.X) * c.Spacing[0], 0, float64(p.region.Min.Y) * c.Spacing[1]}
	for axis := range corner {
		if want := corner[axis] + c.Offset[axis]; math.Abs(origin[axis]-want) > rounding(corner[axis], c.Offset[axis]) {
			p.add(manifestName, "the origin %v is not the patch's north-west corner, sample %s", origin, place(p.region.Min))
			return
		}
	}
}

// rounding returns how far float32 arithmetic on numbers of these sizes may stray.
func rounding(a, b float64) float64 { return (math.Abs(a) + math.Abs(b)) * 0x1p-22 }

func (c *checker) checkMeshes(w *worker, p *patchResult, entry *patchEntry) {
	if len(entry.Levels) == 0 || c.Levels != 0 && len(entry.Levels) != c.Levels {
		p.add(manifestName, "the patch has %d levels, and should have %d", len(entry.Levels), max(c.Levels, 1))
	}
	for n, level := range entry.Levels {
		outline, measured := c.checkMesh(w, p, entry, level, true)
		p.levels = append(p.levels, outline)
		if n == 0 && measured >= 0 {
			p.maxError, p.measured = measured, true
		}
		if n == 0 && outline != nil && len(w.props) > 0 {
			w.surface.checkProps(w.props, entry.Props)
		}
		c.checkBound(p, level, n, measured)
	}
	if entry.Collision != nil {
		outline, measured := c.checkMesh(w, p, entry, *entry.Collision, false)
		p.collision = outline
		c.checkBound(p, *entry.Collision, 0, measured)
	}
}

func (c *checker) checkBound(p *patchResult, entry levelEntry, level int, measured float64) {
	worst := max(entry.MaxError, measured)
	if bound, ok := c.bound(level); ok && worst > bound+slack(bound) {
		p.add(entry.name(), "its error of %.6g m breaks the bound of %.6g m", worst, bound)
	}
}

// slack allows for two programs rounding one error differently.
func slack(metres float64) float64 { return 1e-9 + 1e-6*metres }

// checkMesh returns the borders of a mesh that covers its patch, and its error, or -1 if that
// could not be measured. Only a mesh that is drawn needs normals and texture coordinates.
func (c *checker) checkMesh(w *worker, p *patchResult, entry *patchEntry, level levelEntry, drawn bool) (*outline, float64) {
	if !c.loadModel(w, p, level) {
		return nil, -1
	}
	s := &w.surface
	s.manifest, s.found, s.name, s.region, s.model = c.manifest, &p.findings, level.name(), p.region, &w.model
	if got := len(w.model.surface.indices) / 3; got != level.Triangles {
		p.add(s.name, "it has %d triangles, and the manifest says %d", got, level.Triangles)
	}
	if !s.placeVertices(entry.Origin) {
		return nil, -1
	}
	if drawn {
		var inset image.Point
		if p.colour != nil && path.Ext(level.File) == ".obj" {
			inset = p.colour.size
		}
		s.checkShading(inset)
	}
	if !s.checkCover() {
		return nil, -1
	}
	outline := s.outline()
	s.hangSkirt(outline)
	if c.source == nil {
		return outline, -1
	}
	s.checkVertexHeights(w.source)
	measured, at := s.worstError(w.source)
	if measured > level.MaxError+slack(measured) {
		p.add(s.name, "sample %s is %.6g m from the mesh, and the manifest's max_error is %.6g", place(at), measured, level.MaxError)
	} else if measured < level.MaxError-slack(measured) {
		p.add(s.name, "its largest error is %.6g m, at sample %s, and the manifest's max_error is %.6g", measured, place(at), level.MaxError)
	}
	return outline, measured
}

func (l levelEntry) name() string {
	if l.Node != "" {
		return l.File + ", node " + l.Node
	}
	return l.File
}
