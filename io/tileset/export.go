package tileset

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"net/http"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/io/internal/manifest"
	"terrain-editor/io/tileset/internal/cache"
	"terrain-editor/io/tileset/internal/catalogue"
	"terrain-editor/io/tileset/internal/store"
	"terrain-editor/mesh"
)

const (
	usualPatch = 128
	// longestPatch is the most cells along a height tile that is drawn as one patch. Larger ones are cut up.
	longestPatch = 256
)

// Skin says which of an export's two ways to colour the ground are loaded: splat maps or colour tiles.
type Skin uint8

// The skins.
const (
	BothSkins  Skin = iota
	SplatSkin       // leaves out the colour tiles, if there are splat maps
	ColourSkin      // leaves out the splat maps
	BestSkin        // ColourSkin for an export that is [Layout.Draped], and SplatSkin for any other
)

// Options says how an export is read. The zero value suits most.
type Options struct {
	Skin Skin // default BothSkins
	// Timeout is how long a web server may keep silent; default 10 seconds. A file is asked for three times at most.
	Timeout   time.Duration
	Transport http.RoundTripper // default [http.DefaultTransport]
}

// Export is the [Source] for what package export writes. Every file is checked against its hash in the manifest.
type Export struct {
	manifest *catalogue.Catalogue
	files    store.Store
	skin     Skin // never BestSkin
	layout   Layout
	stored   Layout // of the files, whose patches may be larger
	decoded  *cache.Cache
	models   *cache.Cache
	cores    cores
	routes   []route
}

// Open reads the manifest of the export in a folder, or under an http or https URL. The location may also
// name the manifest. Nothing outside that folder or URL is ever read.
func Open(ctx context.Context, location string, options Options) (*Export, error) {
	files, err := store.Open(location, manifest.Name, store.Options{Timeout: options.Timeout, Transport: options.Transport})
	if err == nil {
		var e *Export
		if e, err = open(ctx, files, options.Skin); err == nil {
			return e, nil
		}
		err = errors.Join(err, files.Close())
	}
	return nil, fmt.Errorf("cannot open %s: %w", store.Printable(location), err)
}

func open(ctx context.Context, files store.Store, skin Skin) (*Export, error) {
	data, err := files.Read(ctx, manifest.Name, manifest.MostBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("it has no %s, so it is not an export", manifest.Name)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", manifest.Name, err)
	}
	m, err := catalogue.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", manifest.Name, err)
	}
	if skin == BestSkin && m.Draped {
		skin = ColourSkin
	} else if skin == BestSkin {
		skin = SplatSkin
	}
	e := &Export{manifest: m, files: files, skin: skin, stored: storedLayout(m), cores: newCores()}
	if e.layout = e.stored; !e.layout.Meshes && e.layout.Patch > longestPatch {
		e.layout.Patch = usualPatch
	}
	e.addRoutes()
	// Small tiles are kept for their neighbours' normals and their own coarser levels. A file of
	// many patches must be kept, however large, with those that meet it at a corner.
	const small, large, kindsOfFile = 12 << 20, 96 << 20, 5
	switch {
	case e.recut():
		e.decoded = cache.New(large, 4*kindsOfFile)
	case m.Scene:
		e.decoded = cache.New(large, manifest.MostLevels)
	default:
		e.decoded = cache.New(small, 0)
	}
	e.models = cache.New(0, len(m.Models))
	return e, nil
}

func storedLayout(m *catalogue.Catalogue) Layout {
	l := Layout{
		Cells: image.Rect(0, 0, m.Width-1, m.Height-1), Patch: min(m.Patch, max(m.Width, m.Height)-1),
		Spacing: mesh.Spacing{X: m.Spacing[0], Z: m.Spacing[1]}, Origin: mgl64.Vec3{m.Offset[0], 0, m.Offset[2]},
		Heights: mesh.Range{Low: m.HeightRange[0], High: m.HeightRange[1]}, Meshes: m.Tiles == nil, Wind: Wind(m.Wind), Draped: m.Draped,
	}
	if look := m.Look; look != nil {
		l.Look = &Look{SunAzimuth: look.SunAzimuth, SunElevation: look.SunElevation, Haze: look.Haze}
		for _, stop := range look.Ramp {
			l.Look.Ramp = append(l.Look.Ramp, RampStop(stop))
		}
	}
	if m.SeaLevel != nil {
		l.Water, l.SeaLevel = true, *m.SeaLevel
	}
	for _, material := range m.Materials {
		l.Materials = append(l.Materials, Material{Name: material.Name, Metres: material.Metres})
	}
	return l
}

func (e *Export) recut() bool { return e.layout.Patch != e.stored.Patch }

// Close releases the folder. Loads that are under way may fail.
func (e *Export) Close() error { return e.files.Close() }

// Layout implements [Source].
func (e *Export) Layout() Layout { return e.layout }

// Bytes returns the memory that the export itself takes: the manifest, and files that it keeps decoded.
func (e *Export) Bytes() int { return e.manifest.Bytes + e.decoded.Bytes() }

// under yields the stored patches that a patch overlaps, which are nil if absent, and the cells of each.
func (e *Export) under(index image.Point) func(yield func(*catalogue.Patch, image.Rectangle) bool) {
	return func(yield func(*catalogue.Patch, image.Rectangle) bool) {
		stored := patchesOver(e.layout.Region(index), e.stored.Patch)
		for z := stored.Min.Y; z < stored.Max.Y; z++ {
			for x := stored.Min.X; x < stored.Max.X; x++ {
				if !yield(e.manifest.At(x, z), e.stored.Region(image.Pt(x, z))) {
					return
				}
			}
		}
	}
}

// Patch implements [Source].
func (e *Export) Patch(index image.Point) (patch Patch, ok bool) {
	if !index.In(e.layout.Patches()) {
		return Patch{}, false
	}
	for p := range e.under(index) {
		if p == nil {
			return Patch{}, false
		}
		colour, _ := e.colour(p)
		patch.Errors = p.Errors
		patch.Maps = patch.Maps || !e.layout.Meshes || cmp.Or(p.Normals, colour) != nil || len(e.splat(p)) > 0
		patch.Props = patch.Props || p.Props != nil
	}
	for range e.routesOver(index) {
		patch.Props = true
	}
	return patch, true
}

// Load implements [Source].
func (e *Export) Load(ctx context.Context, request Request) (*Piece, error) {
	patch, ok := e.Patch(request.Index)
	switch {
	case !ok || request.Level < 0 || request.Level >= manifest.MostLevels:
	case request.Part == MapsPart:
		return e.loadMaps(ctx, request)
	case request.Part == PropsPart:
		return e.loadProps(ctx, request)
	case request.Part != GroundPart:
	case !e.layout.Meshes:
		tile, err := e.heights(ctx, request.Index, request.Level)
		if err != nil {
			return nil, err
		}
		return tilePiece(request, tile), nil
	case request.Level < len(patch.Errors):
		return e.loadMesh(ctx, request)
	}
	return nil, noSuchPiece(request)
}

func noSuchPiece(r Request) error {
	return fmt.Errorf("there is no part %d of patch %d, %d at level %d", r.Part, r.Index.X, r.Index.Y, r.Level)
}

// read returns a file of at most so many bytes, if it is the one that the manifest lists.
func (e *Export) read(ctx context.Context, file *catalogue.File, most int64) ([]byte, error) {
	if file.Listed {
		most = min(most, file.Bytes)
	}
	data, err := e.files.Read(ctx, file.Name, most)
	if err == nil && !file.Matches(data) || errors.Is(err, store.ErrTooLong) && most == file.Bytes {
		err = errors.New("it is not the file that the manifest lists: it is damaged or edited, or an export was interrupted")
	}
	if err != nil {
		return nil, err
	}
	return data, nil
}

// decoder turns a file into a value, and says how much memory that takes.
type decoder[T any] func(data []byte) (value T, bytes int, err error)

// decode reads a file. If keep is set, the value is shared with the other loads that need it.
func decode[T any](ctx context.Context, e *Export, file *catalogue.File, most int64, keep bool, decoder decoder[T]) (value T, err error) {
	load := func(ctx context.Context) (value T, bytes int, err error) {
		data, err := e.read(ctx, file, most)
		if err != nil {
			return value, 0, err
		}
		value, err = onCore(ctx, e.cores, func() (value T, err error) {
			value, bytes, err = decoder(data)
			return value, err
		})
		return value, bytes, err
	}
	if keep {
		value, err = cache.Get(ctx, e.decoded, file.Name, load)
	} else {
		value, _, err = load(ctx)
	}
	if err != nil {
		err = fmt.Errorf("%s: %w", file.Name, err)
	}
	return value, err
}
