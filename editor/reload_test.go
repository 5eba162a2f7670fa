package editor

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"time"

	"terrain-editor/brush"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

func dome(u, v float64) float64 { return 20 + 18*math.Sin(3*u)*math.Sin(2.5*v) }

// paint saves an 8-bit picture of levels, whose arguments run from 0 to 1 across it.
func paint(t *testing.T, folder, name string, width, height int, levels func(u, v float64) float64) string {
	t.Helper()
	picture := image.NewGray(image.Rect(0, 0, width, height))
	for i := range picture.Pix {
		picture.Pix[i] = uint8(math.Round(levels(float64(i%width)/float64(width-1), float64(i/width)/float64(height-1))))
	}
	var data bytes.Buffer
	must(t, png.Encode(&data, picture))
	path := filepath.Join(folder, name)
	must(t, os.WriteFile(path, data.Bytes(), 0o666))
	return path
}

func reread(t *testing.T, d *Document, path string) *Repaint {
	t.Helper()
	r, err := d.ReadSource(path)(t.Context(), nil)
	must(t, err)
	return r
}

// metreLevels makes a grey level a metre.
var metreLevels = OpenOptions{Range: &mesh.Range{High: 255}, Spacing: mesh.Spacing{X: 2, Z: 2}}

func TestReloadPutsTheRepaintUnderTheSculpting(t *testing.T) {
	folder := t.TempDir()
	path := paint(t, folder, "hills.png", 70, 50, dome)
	d := open(t, path, metreLevels)
	do(t, d, Repair{Repairs{FlipX: true}}, held(brush.Raise, 30, 30, 20, 0.5), held(brush.Flatten, 100, 60, 20, 3))
	before, ground := look(t, d), d.Surface().Snapshot()

	paint(t, folder, "hills.png", 70, 50, dome)
	r := reread(t, d, path)
	if do(t, d, Reload{r}); !r.Unchanged || d.UndoLabel() != "Flatten" {
		t.Errorf("an equal file gave %+v and %q", r, d.UndoLabel())
	}

	paint(t, folder, "hills.png", 70, 50, func(u, v float64) float64 { return dome(u, v) + 40 })
	if r = reread(t, d, path); r.Unchanged || r.Finer || r.Misshapen {
		t.Errorf("got %+v", r)
	}
	do(t, d, Reload{r})
	s := d.Surface()
	if raised := s.At(15, 15) - ground.At(15, 15); math.Abs(float64(raised-40)) > 1e-4 || s.At(50, 30) != 33.3 || s.At(69, 0) != 60 {
		t.Errorf("the hill rose by %g, the site is at %g and the corner at %g", raised, s.At(50, 30), s.At(69, 0))
	}
	if d.Undo(); !reflect.DeepEqual(look(t, d), before) || reread(t, d, path).Unchanged {
		t.Error("one undo does not bring the old source back")
	}
}

func TestAFinerSourceFitsTheSameWorldAndGivesItsDetail(t *testing.T) {
	folder := t.TempDir()
	path := paint(t, folder, "hills.png", 41, 21, dome)
	d := open(t, path, metreLevels)
	do(t, d, Resample{image.Pt(21, 11)}, Repair{Repairs{Crop: image.Rect(2, 1, 13, 10), Turns: 1}})
	before := look(t, d)
	detailed := func(u, v float64) float64 { return 100 + 90*math.Sin(300*u+170*v) }
	paint(t, folder, "hills.png", 161, 81, detailed)
	r := reread(t, d, path)
	if !r.Finer || r.Misshapen || r.FinerSize != image.Pt(65, 81) || r.Size != image.Pt(161, 81) || r.OldSize != image.Pt(41, 21) {
		t.Fatalf("got %+v", r)
	}
	do(t, d, Reload{r})
	if after := look(t, d); after.size != before.size || after.spacing != before.spacing || after.heights != before.heights {
		t.Errorf("the world became %v samples at %v, range %v", after.size, after.spacing, after.heights)
	}
	do(t, d, Resample{r.FinerSize})
	checkHeights(t, d.Surface(), 1e-4, func(x, z int) float32 { return float32(math.Round(detailed(float64(16+z)/160, float64(72-x)/80))) })

	for size, want := range map[image.Point]bool{{160, 80}: false, {1024, 512}: false, {81, 41}: false, {161, 100}: true, {81, 161}: true} {
		if paint(t, folder, "hills.png", size.X, size.Y, dome); reread(t, d, path).Misshapen != want {
			t.Errorf("%v: misshapen is not %t", size, want)
		}
	}
}

func TestARawSourceMayChangeSizeButNotBeCutShort(t *testing.T) {
	path := filepath.Join(t.TempDir(), "hills.r16")
	write := func(side, rows int) {
		var data []byte
		for i := range side * rows {
			data = binary.LittleEndian.AppendUint16(data, uint16(1000*dome(float64(i%side)/float64(side), float64(i/side)/float64(side))))
		}
		must(t, os.WriteFile(path, data, 0o666))
	}
	write(65, 65)
	d := open(t, path, OpenOptions{})
	write(65, 40)
	if r, err := d.ReadSource(path)(t.Context(), nil); err == nil {
		t.Errorf("half a file gave %+v", r)
	}
	if write(129, 129); reread(t, d, path).FinerSize != image.Pt(129, 129) {
		t.Error("the larger file was misread")
	}
}

func TestAProjectFindsItsSourceAfterAMoveAndOpensWithoutIt(t *testing.T) {
	root := t.TempDir()
	old, moved := filepath.Join(root, "old"), filepath.Join(root, "moved")
	must(t, os.MkdirAll(filepath.Join(old, "art"), 0o777))
	d := open(t, paint(t, filepath.Join(old, "art"), "hills.png", 70, 50, dome), OpenOptions{})
	do(t, d, SetLinked{false})
	must(t, d.Snapshot().Save(t.Context(), filepath.Join(old, "level.terrain"), nil))
	must(t, os.Rename(old, moved))
	t.Chdir(moved)

	path, reopened := filepath.Join(moved, "art", "hills.png"), open(t, "level.terrain", OpenOptions{})
	if s := reopened.Source(); s.Path != path || !reflect.DeepEqual(s.Files, []string{path}) || s.Linked || !reread(t, reopened, path).Unchanged {
		t.Errorf("got %+v", s)
	}
	data, err := os.ReadFile(path)
	must(t, err)
	for _, spoil := range []func() error{
		func() error { return os.WriteFile(path, data[:len(data)/2], 0o666) },
		func() error { return os.Truncate(path, 0) },
		func() error { return os.Remove(path) },
	} {
		must(t, spoil())
		if r, err := reopened.ReadSource(path)(t.Context(), nil); err == nil || reopened.Do(t.Context(), Reload{r}) == nil {
			t.Error("a spoilt source was taken")
		}
		if !reflect.DeepEqual(look(t, open(t, "level.terrain", OpenOptions{})), look(t, d)) || reopened.Modified() {
			t.Error("the project changed with its source")
		}
	}
}

func TestFlatGroundCanBeGivenASource(t *testing.T) {
	d, err := NewFlat(image.Pt(30, 20), mesh.Spacing{X: 5, Z: 5}, mesh.Range{Low: -10, High: 20})
	must(t, err)
	if d.Source().Path != "" || d.Do(t.Context(), SetLinked{true}) == nil {
		t.Errorf("it has a source: %+v", d.Source())
	}
	do(t, d, SetWorld{d.Surface().Spacing(), mesh.Range{High: 510}})
	path := paint(t, t.TempDir(), "plain.png", 59, 39, func(_, _ float64) float64 { return 50 })
	do(t, d, Reload{reread(t, d, path)})
	checkHeights(t, d.Surface(), 1e-3, func(_, _ int) float32 { return 100 })
	if s := d.Source(); s.Path != path || !s.Linked || !reread(t, d, path).Unchanged {
		t.Errorf("got %+v", s)
	}
}

func TestWatchSeesSavesInPlaceAndByRename(t *testing.T) {
	folder, woken := t.TempDir(), make(chan struct{}, 16)
	path := paint(t, folder, "hills.png", 9, 9, dome)
	w, err := Watch([]string{path}, func() { woken <- struct{}{} })
	must(t, err)
	defer w.Close()
	rename := func() { must(t, os.Rename(paint(t, folder, "temporary", 9, 9, dome), path)) }
	inPlace := func() { paint(t, folder, "hills.png", 9, 9, dome) }
	for i, save := range []func(){inPlace, rename, func() { must(t, os.Remove(path)); inPlace() }} {
		save()
		select {
		case <-woken:
		case <-time.After(time.Minute):
			t.Fatalf("save %d was missed", i)
		}
		if !w.Changed() {
			t.Errorf("save %d was not reported", i)
		}
	}
	if _, err := Watch([]string{filepath.Join(folder, "absent", "hills.png")}, nil); err == nil {
		t.Error("a missing folder is watched")
	}
}

func TestFloatsAreReloadedWithTheRangeTheyWereGiven(t *testing.T) {
	write := func(name string, scale float64) string {
		var data []byte
		for i := range 65 * 65 {
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(float32(scale*dome(float64(i%65)/64, float64(i/65)/64))))
		}
		must(t, os.WriteFile(name, data, 0o666))
		return name
	}
	t.Chdir(t.TempDir())
	for _, test := range []struct {
		before, after float64
		name          string
	}{{1, 2, "a.r32"}, {0.01, 1, "a.r32"}, {1, 0.01, "a.r32"}, {0.01, 0.02, "b.r32"}} {
		must(t, open(t, write("a.r32", test.before), OpenOptions{Range: &mesh.Range{Low: 5, High: 15}}).Snapshot().Save(t.Context(), "a.terrain", nil))
		d := open(t, "a.terrain", OpenOptions{})
		do(t, d, Reload{reread(t, d, write(test.name, test.after))})
		checkHeights(t, d.Surface(), 1e-3, func(x, z int) float32 { return float32(5 + 10*test.after*dome(float64(x)/64, float64(z)/64)) })
	}
}

func TestAProjectTakesARaisedLimit(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "a.terrain")
	must(t, open(t, paint(t, folder, "hills.png", 9, 9, dome), OpenOptions{}).Snapshot().Save(t.Context(), path, nil))
	var options OpenOptions
	options.Reading.MaxSamples = 2 * mesh.MaxSamples
	if got := open(t, path, options).Source().Reading.MaxSamples; got != options.Reading.MaxSamples {
		t.Errorf("its limit is %d", got)
	}
}

func TestASmallRepaintChangesOnlyItsOwnPart(t *testing.T) {
	for name, commands := range map[string][]Command{
		"bare":     nil,
		"sculpted": {held(brush.Raise, 150, 150, 60, 0.5), AddPath{road(8, 20, 130, 1500, 900)}, AddLayer{}, held(brush.Flatten, 120, 120, 30, 1)},
		"repaired": {Repair{Repairs{FlipX: true}}, Resample{image.Pt(700, 600)}},
		"cut off":  {Repair{Repairs{Crop: image.Rect(200, 0, 800, 700)}}},
	} {
		t.Run(name, func(t *testing.T) {
			folder := t.TempDir()
			path := paint(t, folder, "hills.png", 800, 700, dome)
			d := open(t, path, metreLevels)
			do(t, d, commands...)
			variance(t, d)
			d.TakeChange()
			before, autosaver := look(t, d), NewAutosaver(t.TempDir(), nil)
			defer autosaver.Close()
			flush(t, autosaver, d)
			paint(t, folder, "hills.png", 800, 700, func(u, v float64) float64 { return dome(u, v) + max(0, 90-3000*math.Hypot(u-0.1, v-0.1)) })
			do(t, d, Reload{reread(t, d, path)})

			whole := open(t, path, metreLevels)
			do(t, whole, commands...)
			after, change := look(t, whole), d.TakeChange()
			if change.Reshaped || !slices.Equal(look(t, d).bits, after.bits) || !reread(t, d, path).Unchanged {
				t.Fatalf("the ground is not the repainted one, or the change is %+v", change)
			}
			for i := range after.bits {
				at := image.Pt(i%after.size.X, i/after.size.X)
				if after.bits[i] != before.bits[i] && !slices.ContainsFunc(change.Parts, at.In) {
					t.Fatalf("sample %v changed outside %v", at, change.Parts)
				}
			}
			wantLikeness(t, peek(t, flush(t, autosaver, d)), look(t, d), "from the journal")
			saved := filepath.Join(folder, "level.terrain")
			must(t, d.Snapshot().Save(t.Context(), saved, nil))
			wantLikeness(t, open(t, saved, OpenOptions{}), look(t, d), "reopened")
			if d.Undo(); !look(t, d).is(before) || reread(t, d, path).Unchanged {
				t.Error("one undo does not bring the old source back")
			}
		})
	}
}

// BenchmarkReload is the live link without its window: reading a 16-bit PNG with one sample repainted, and its variance.
func BenchmarkReload(b *testing.B) {
	s := meshtest.Benchmark(b)
	picture, path := image.NewGray16(s.Bounds()), filepath.Join(b.TempDir(), "source.png")
	for i, height := range meshtest.Samples(b, s) {
		binary.BigEndian.PutUint16(picture.Pix[2*i:], uint16(min(max(height/600, 0), 1)*math.MaxUint16))
	}
	var versions [2]bytes.Buffer
	for i := range versions {
		picture.Pix[0] ^= 1
		must(b, png.Encode(&versions[i], picture))
	}
	must(b, os.WriteFile(path, versions[0].Bytes(), 0o666))
	d, err := Open(b.Context(), path, OpenOptions{Range: &mesh.Range{High: 600}})
	must(b, err)
	variance(b, d)
	for turn := 1; b.Loop(); turn++ {
		must(b, os.WriteFile(path, versions[turn%2].Bytes(), 0o666))
		repaint, err := d.ReadSource(path)(b.Context(), nil)
		must(b, err)
		must(b, d.Do(b.Context(), Reload{repaint}))
		variance(b, d)
	}
}
