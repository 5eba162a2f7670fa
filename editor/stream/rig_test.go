package stream_test

import (
	"context"
	"errors"
	"image"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor/camera"
	"terrain-editor/editor/stream"
	"terrain-editor/io/tileset"
	"terrain-editor/mesh"
	"terrain-editor/mesh/geomip"
	"terrain-editor/mesh/geomip/geomiptest"
	"terrain-editor/mesh/meshtest"
)

// gated is jagged height tiles whose loads wait until the test lets them through.
type gated struct {
	layout tileset.Layout
	maps   bool
	colour *image.NRGBA          // of every patch at level 0; may be nil
	props  func(image.Point) int // how many, unless it is nil
	absent func(image.Point) bool
	fails  func(tileset.Request) bool

	mutex            sync.Mutex
	open             bool
	waiting          map[tileset.Request]chan struct{}
	asked, cancelled []tileset.Request
}

func newGated(cells image.Point, side int) *gated {
	return &gated{
		layout:  tileset.Layout{Cells: image.Rectangle{Max: cells}, Patch: side, Spacing: mesh.Spacing{X: 2, Z: 2}, Heights: mesh.Range{High: 20}},
		absent:  func(image.Point) bool { return false },
		fails:   func(tileset.Request) bool { return false },
		waiting: map[tileset.Request]chan struct{}{},
	}
}

func jagged(sample image.Point) float32 {
	return float32(uint32(sample.X*73856093^sample.Y*19349663)*2654435761>>16) / 65536 * 20
}

func (g *gated) Layout() tileset.Layout { return g.layout }

func (g *gated) Patch(index image.Point) (tileset.Patch, bool) {
	return tileset.Patch{Maps: g.maps, Props: g.props != nil}, !g.absent(index)
}

func (g *gated) Load(ctx context.Context, r tileset.Request) (*tileset.Piece, error) {
	gate := make(chan struct{})
	g.mutex.Lock()
	if g.asked = append(g.asked, r); g.open {
		close(gate)
	} else {
		g.waiting[r] = gate
	}
	g.mutex.Unlock()
	select {
	case <-gate:
	case <-ctx.Done():
		g.mutex.Lock()
		defer g.mutex.Unlock()
		g.cancelled = append(g.cancelled, r)
		delete(g.waiting, r)
		return nil, ctx.Err()
	}
	if g.fails(r) {
		return nil, errors.New("fault in " + r.Index.String())
	}
	if r.Part == tileset.PropsPart {
		return &tileset.Piece{Request: r, Props: make([]tileset.Prop, g.props(r.Index))}, nil
	}
	if r.Part == tileset.MapsPart {
		side := min(4*g.layout.Patch>>r.Level, g.layout.Patch) + 1
		normals := tileset.Picture{Image: image.NewNRGBA(image.Rect(0, 0, side, side))}
		maps := &tileset.Maps{Normals: normals, Whole: r.Level == 0 || r.Level <= 2 && g.colour == nil}
		if r.Level == 0 {
			maps.Colour.Image = g.colour
		}
		return &tileset.Piece{Request: r, Maps: maps}, nil
	}
	region := g.layout.Region(r.Index)
	tile := geomip.NewTile(region.Size(), r.Level)
	for i, width := 0, tile.Size().X; i < len(tile.Heights); i++ {
		tile.Heights[i] = jagged(tile.Sample(i%width, i/width).Add(region.Min))
	}
	return &tileset.Piece{Request: r, Tile: tile, Heights: g.layout.Heights}, nil
}

// release lets through the waiting loads that pass a test, and returns once all that follows from it has happened.
func (g *gated) release(passes func(tileset.Request) bool) {
	synctest.Wait()
	g.mutex.Lock()
	requests := slices.SortedFunc(maps.Keys(g.waiting), func(a, b tileset.Request) int {
		key := func(r tileset.Request) []int { return []int{r.Index.X, r.Index.Y, int(r.Part), r.Level} }
		return slices.Compare(key(a), key(b))
	})
	g.mutex.Unlock()
	for _, r := range requests {
		if passes(r) {
			g.mutex.Lock()
			close(g.waiting[r])
			delete(g.waiting, r)
			g.mutex.Unlock()
			synctest.Wait()
		}
	}
}

func all(tileset.Request) bool { return true }

func (g *gated) setOpen(open bool) {
	g.mutex.Lock()
	g.open = open
	g.mutex.Unlock()
	g.release(all)
}

// player is a manager with a renderer that only checks what it is told.
type player struct {
	*stream.Manager
	t        testing.TB
	held     map[*tileset.Piece]bool
	bytes    int
	messages []string
}

func play(t testing.TB, source tileset.Source, change func(*stream.Settings)) *player {
	settings := stream.DefaultSettings(source.Layout())
	if change != nil {
		change(&settings)
	}
	m, err := stream.New(source, settings)
	meshtest.Must(t, err)
	t.Cleanup(m.Close)
	return &player{Manager: m, t: t, held: map[*tileset.Piece]bool{}}
}

func (p *player) update(view stream.View, seconds float64) *stream.Frame {
	p.t.Helper()
	return p.render(p.Update(view, seconds))
}

func (p *player) settle(view stream.View) *stream.Frame {
	p.t.Helper()
	frame, err := p.Settle(p.t.Context(), view)
	meshtest.Must(p.t, err)
	return p.render(frame)
}

func (p *player) render(f *stream.Frame) *stream.Frame {
	p.t.Helper()
	for _, piece := range f.Free {
		if !p.held[piece] {
			p.t.Fatalf("%v is freed but not held", piece.Request)
		}
		delete(p.held, piece)
		p.bytes -= piece.Bytes()
	}
	for _, piece := range f.Upload {
		if p.held[piece] {
			p.t.Fatalf("%v is uploaded twice", piece.Request)
		}
		p.held[piece], p.bytes = true, p.bytes+piece.Bytes()
	}
	for _, d := range f.Draws {
		if !p.held[d.Ground] || d.Maps != nil && !p.held[d.Maps] || d.Level < d.Ground.Level {
			p.t.Fatalf("patch %v is drawn at level %d without the pieces for it", d.Index, d.Level)
		}
	}
	if p.bytes != f.Bytes || f.Batches != len(f.Draws) {
		p.t.Fatalf("the counters are %+v for %d bytes and %d draws", f.Counters, p.bytes, len(f.Draws))
	}
	p.messages = append(p.messages, f.Messages...)
	return f
}

// at returns a view that sees all round.
func at(x, y, z float64) stream.View { return stream.View{Eye: mgl64.Vec3{x, y, z}} }

func looking(eye mgl64.Vec3, yaw, pitch float64) stream.View {
	return stream.View{Eye: eye, Frustum: camera.Camera{Mode: camera.Fly, Eye: eye, Yaw: yaw, Pitch: pitch}.View(image.Pt(1920, 1080)).Frustum}
}

// drawn is what a frame shows of a patch.
type drawn struct {
	stream.Draw
	triangles []geomiptest.Triangle
}

type picture map[image.Point]drawn

// picture draws a frame, and takes from an earlier picture the patches that have not changed.
func (p *player) picture(f *stream.Frame, earlier picture) picture {
	now := picture{}
	for _, d := range f.Draws {
		if before := earlier[d.Index]; before.Ground == d.Ground && before.Level == d.Level && before.Blend == d.Blend {
			now[d.Index] = before
		} else {
			now[d.Index] = drawn{d, geomiptest.Draw(p.Grid(), d.Ground.Tile, d.Level, d.Blend)}
		}
	}
	return now
}

// checkSeams returns how many there are, and how many join different levels.
func (pic picture) checkSeams(t testing.TB) (seams, steps int) {
	t.Helper()
	for index, a := range pic {
		for axis, next := range map[int]image.Point{0: {1, 0}, 2: {0, 1}} {
			b, ok := pic[index.Add(next)]
			if !ok {
				continue
			}
			far := float32(a.Cells.Dx()*next.X + a.Cells.Dy()*next.Y)
			if max(a.Level-b.Level, b.Level-a.Level) > 1 || !maps.Equal(geomiptest.Border(a.triangles, axis, far), geomiptest.Border(b.triangles, axis, 0)) {
				t.Fatalf("patch %v at level %d %+v does not meet %v at level %d %+v", index, a.Level, a.Blend, b.Index, b.Level, b.Blend)
			}
			if seams++; a.Level != b.Level {
				steps++
			}
		}
	}
	return seams, steps
}

// movement returns the furthest that ground in both pictures has moved.
func (pic picture) movement(earlier picture, random *rand.Rand) (metres float64) {
	for index, now := range pic {
		before, ok := earlier[index]
		if !ok || &before.triangles[0] == &now.triangles[0] {
			continue
		}
		for range 12 {
			x, z := random.Float64()*float64(now.Cells.Dx()), random.Float64()*float64(now.Cells.Dy())
			metres = max(metres, math.Abs(geomiptest.Height(now.triangles, x, z)-geomiptest.Height(before.triangles, x, z)))
		}
	}
	return metres
}

func drawAt(f *stream.Frame, index image.Point) (stream.Draw, bool) {
	if i := slices.IndexFunc(f.Draws, func(d stream.Draw) bool { return d.Index == index }); i >= 0 {
		return f.Draws[i], true
	}
	return stream.Draw{}, false
}
