package tileset_test

import (
	"bytes"
	"context"
	"errors"
	"image"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"terrain-editor/io/export"
	"terrain-editor/io/tileset"
	"terrain-editor/mesh/meshtest"
)

const firstTile = "lod0/patch_00_00.r16"

func smallExport(t testing.TB) string {
	return write(t, rough(t, 17, 9, square), export.Options{Settings: export.Settings{Format: export.R16, Patch: 8, LODs: 2, Normals: export.GreenUp}})
}

func edit(t testing.TB, path string, change func([]byte) []byte) {
	t.Helper()
	data, err := os.ReadFile(path)
	meshtest.Must(t, err)
	meshtest.Must(t, os.WriteFile(path, change(data), 0o666))
}

func replace(pattern, with string) func([]byte) []byte {
	return func(data []byte) []byte { return regexp.MustCompile(pattern).ReplaceAllLiteral(data, []byte(with)) }
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("the error is %v, want one with %q", err, words)
	}
}

func TestABadManifestIsRefusedWithItsCause(t *testing.T) {
	good, err := os.ReadFile(filepath.Join(smallExport(t), "manifest.json"))
	meshtest.Must(t, err)
	cases := [][3]string{
		{`"format": 1`, `"format": 2`, "newer version"},
		{`"format": 1,`, ``, "another program"},
		{`\]\s*}\s*$`, ``, "damaged"},
		{`"patch": 8`, `"patch": 0`, "a patch of 0 cells"},
		{`"width": 17`, `"width": 1e3`, "damaged"},
		{`"width": 17,\s*"height": 9`, `"width": 65537, "height": 65537`, "over the limit"},
		{`"x": 1`, `"x": 0`, "listed twice"},
		{`"x": 1`, `"x": 2`, "outside the terrain"},
		{`"heights"`, `"other"`, "0 levels"},
		{`"scale": 65535`, `"scale": 0`, "what heights"},
		{`"shared_edges": true`, `"shared_edges": false`, "share no edges"},
		{`"r16"`, `"tiff"`, "unknown"},
		{`"sha256": "`, `"sha256": "x`, "hash"},
		{`"format": 1`, `"format": 1, "models": [{"file": "../tree.glb"}]`, "inside the export"},
		{`"format": 1`, `"format": 1, "materials": [{"colour": "/grass.png", "metres": 4}]`, "inside the export"},
		{`"format": 1`, `"format": 1, "routes": [{"name": "A", "line": [[0, 0]]}]`, "no usable line"},
		{`"format": 1`, `"format": 1, "routes": [{"line": [[0, 0], [1, 1]]}]`, "no name"},
		{`"format": 1`, `"format": 1, "routes": [{"name": "A", "line": [[0, 0], [1, 1]], "props": [{"scale": 1}]}]`, "does not list"},
		{`"format": 1`, `"format": 1, "look": {"haze": 2}`, "haze"},
		{`"format": 1`, `"format": 1, "look": {"ramp": [{"position": 1}, {"position": 0}]}`, "out of order"},
	}
	for _, name := range []string{"../a", "/a", "lod0/../../a", `..\\a`, "C:a", "//other/a", "other:80/a", "", `a\u001b`} {
		cases = append(cases, [3]string{firstTile, name, "inside the export"})
	}
	dir := t.TempDir()
	for _, c := range cases {
		meshtest.Must(t, os.WriteFile(filepath.Join(dir, "manifest.json"), replace(c[0], c[1])(good), 0o666))
		_, err := tileset.Open(t.Context(), dir, tileset.Options{})
		wantError(t, err, c[2])
	}
}

func TestOnlyAWholeExportOpens(t *testing.T) {
	dir := smallExport(t)
	open(t, filepath.Join(dir, "manifest.json"), tileset.Options{})
	stage := filepath.Join(dir, ".export-"+strings.Repeat("A", 26))
	meshtest.Must(t, os.Mkdir(stage, 0o777))
	open(t, dir, tileset.Options{}) // without a journal it changed nothing
	meshtest.Must(t, os.WriteFile(filepath.Join(stage, "journal.json"), []byte("{}"), 0o666))
	for location, words := range map[string]string{
		dir: "interrupted", t.TempDir(): "not an export", filepath.Join(dir, firstTile): "not a folder", "ftp://": "http or https",
	} {
		_, err := tileset.Open(t.Context(), location, tileset.Options{})
		wantError(t, err, words)
	}
}

func TestAbsentPatchesAreHoles(t *testing.T) {
	dir := smallExport(t)
	edit(t, filepath.Join(dir, "manifest.json"), replace(`(?s),\s*\{\s*"x": 1,.*?"normals/patch_01_00.png"\s*\}`, ""))
	e := open(t, dir, tileset.Options{})
	for _, index := range []image.Point{{1, 0}, {-1, 0}, {0, 1}} {
		_, err := e.Load(t.Context(), tileset.Request{Index: index})
		if _, ok := e.Patch(index); ok || err == nil {
			t.Errorf("patch %v is there", index)
		}
	}
	load(t, e, image.Point{}, tileset.GroundPart, 0)
}

func TestAFaultyFileIsNamedAndSparesTheRest(t *testing.T) {
	for words, spoil := range map[string]func(path string) error{
		"missing":   os.Remove,
		"damaged":   func(path string) error { return os.WriteFile(path, make([]byte, 2*9*9), 0o666) },
		"or edited": func(path string) error { return os.Truncate(path, 1<<30) },
		"plain file": func(path string) error {
			return errors.Join(os.Remove(path), os.Mkdir(path, 0o777))
		},
		"escapes": func(path string) error {
			outside := filepath.Join(t.TempDir(), "tile")
			return errors.Join(os.Rename(path, outside), os.Symlink(outside, path))
		},
	} {
		dir := smallExport(t)
		meshtest.Must(t, errors.Join(spoil(filepath.Join(dir, firstTile)), os.Remove(filepath.Join(dir, "normals/patch_00_00.png"))))
		e := open(t, dir, tileset.Options{})
		_, err := e.Load(t.Context(), tileset.Request{})
		wantError(t, err, words)
		wantError(t, err, firstTile)
		load(t, e, image.Point{}, tileset.GroundPart, 1)
		piece, err := e.Load(t.Context(), tileset.Request{Part: tileset.MapsPart})
		if wantError(t, err, "normals/patch_00_00.png"); piece == nil || piece.Maps.Normals.Image.Rect.Dx() != 5 {
			t.Errorf("the normals do not come from level 1 instead: %+v", piece)
		}
	}
}

// serve puts a folder under /my maps/, with a handler of its own for the first tile.
func serve(t *testing.T, dir string, tile func(w http.ResponseWriter, r *http.Request, attempt int32)) (url string, attempts, strays *atomic.Int32) {
	attempts, strays = new(atomic.Int32), new(atomic.Int32)
	files := http.StripPrefix("/my maps/", http.FileServer(http.Dir(dir)))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == "/my maps/"+firstTile && tile != nil:
			tile(w, r, attempts.Add(1))
		case !strings.HasPrefix(r.URL.Path, "/my maps/") || strings.Contains(r.URL.Path, "/../"):
			strays.Add(1)
		default:
			files.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL + "/my%20maps", attempts, strays
}

func TestAServerGivesWhatTheFolderDoes(t *testing.T) {
	dir := smallExport(t)
	const awkward = "%2e%2e/a b?c#d.r16"
	meshtest.Must(t, os.Mkdir(filepath.Join(dir, "%2e%2e"), 0o777))
	meshtest.Must(t, os.Rename(filepath.Join(dir, firstTile), filepath.Join(dir, awkward)))
	edit(t, filepath.Join(dir, "manifest.json"), replace(firstTile, awkward))
	url, _, strays := serve(t, dir, nil)
	want := load(t, open(t, dir, tileset.Options{}), image.Point{}, tileset.GroundPart, 0)
	for _, ending := range []string{"", "/", "/manifest.json", "/lod0/../?token=1#top"} {
		if got := load(t, open(t, url+ending, tileset.Options{}), image.Point{}, tileset.GroundPart, 0); !slices.Equal(got.Tile.Heights, want.Tile.Heights) || strays.Load() > 0 {
			t.Errorf("with the ending %q the heights differ, or %d requests strayed", ending, strays.Load())
		}
	}
	_, err := tileset.Open(t.Context(), strings.Replace(url, "//", "//me:secret@", 1)+"/lod0?key=secret", tileset.Options{})
	if wantError(t, err, "not an export"); strings.Contains(err.Error(), "secret") {
		t.Errorf("the error gives away a secret: %v", err)
	}
}

func TestAServersFaults(t *testing.T) {
	type handler = func(w http.ResponseWriter, r *http.Request, attempt int32)
	dir := smallExport(t)
	tile, err := os.ReadFile(filepath.Join(dir, firstTile))
	meshtest.Must(t, err)
	meshtest.Must(t, os.WriteFile(filepath.Join(dir, "copy"), tile, 0o666))
	var visits atomic.Int32
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { visits.Add(1) }))
	t.Cleanup(other.Close)
	redirect := func(to string) handler {
		return func(w http.ResponseWriter, _ *http.Request, _ int32) {
			w.Header().Set("Location", to)
			w.WriteHeader(http.StatusFound)
		}
	}
	status := func(code int) handler {
		return func(w http.ResponseWriter, _ *http.Request, _ int32) { w.WriteHeader(code) }
	}
	// send writes the same bytes until the client leaves.
	send := func(data []byte, pause time.Duration) handler {
		return func(w http.ResponseWriter, r *http.Request, _ int32) {
			for r.Context().Err() == nil {
				_, _ = w.Write(data)
				_ = http.NewResponseController(w).Flush()
				time.Sleep(pause)
			}
		}
	}
	for name, c := range map[string]struct {
		handler
		attempts int32
		words    string // of the error, if there is one
	}{
		"not found":   {status(404), 1, "missing"},
		"forbidden":   {status(403), 1, "403 Forbidden"},
		"always busy": {status(503), 3, "503"},
		"busy at first": {func(w http.ResponseWriter, r *http.Request, attempt int32) {
			if attempt < 3 {
				w.WriteHeader(http.StatusTooManyRequests)
			} else {
				http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(tile))
			}
		}, 3, ""},
		"cut short": {func(w http.ResponseWriter, _ *http.Request, _ int32) {
			w.Header().Set("Content-Length", "162")
			_, _ = w.Write(tile[:50])
		}, 3, "EOF"},
		"another file":     {status(200), 1, "interrupted"},
		"endless":          {send(tile, 0), 1, "not the file"},
		"silent":           {func(_ http.ResponseWriter, r *http.Request, _ int32) { <-r.Context().Done() }, 0, "timed out"},
		"trickling":        {send(tile[:1], 20*time.Millisecond), 0, "timed out"},
		"redirect within":  {redirect("../copy"), 1, ""},
		"redirect loop":    {redirect("patch_00_00.r16"), 6, "too often"},
		"redirect up":      {redirect("../../copy"), 1, "outside"},
		"redirect escaped": {redirect("%2e%2e/%2e%2e/copy"), 1, "outside"},
		"redirect beside":  {redirect("/my%20maps2/copy"), 1, "outside"},
		"redirect away":    {redirect(other.URL + "/my%20maps/copy"), 1, "outside"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			url, attempts, strays := serve(t, dir, c.handler)
			options := tileset.Options{Timeout: 5 * time.Second}
			if c.attempts == 0 { // on a busy machine, one may time out before it is counted
				options.Timeout = 400 * time.Millisecond
			}
			_, err := open(t, url, options).Load(t.Context(), tileset.Request{})
			if c.words == "" {
				meshtest.Must(t, err)
			} else {
				wantError(t, err, c.words)
			}
			if n := attempts.Load(); c.attempts > 0 && n != c.attempts || n > 6 || strays.Load()+visits.Load() > 0 {
				t.Errorf("it was asked for %d times, want %d; %d requests strayed", n, c.attempts, strays.Load()+visits.Load())
			}
		})
	}
}

func TestCancellingALoadEndsItsRequest(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan struct{})
	url, _, _ := serve(t, smallExport(t), func(_ http.ResponseWriter, r *http.Request, _ int32) {
		cancel()
		<-r.Context().Done()
		close(ended)
	})
	if _, err := open(t, url, tileset.Options{Timeout: time.Hour}).Load(ctx, tileset.Request{}); !errors.Is(err, context.Canceled) {
		t.Errorf("the error is %v", err)
	}
	<-ended
}
