package ui

import (
	"context"
	"image"
	"reflect"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"terrain-editor/editor"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
	"terrain-editor/ui/internal/widget"
)

const (
	previewSide   = 320
	histogramBins = 160
	deterraceTip  = "Rebuild smooth slopes from 8-bit steps. No sample moves by more than half a grey level, and cliffs stay."
)

// repairForm edits repairs to a document, and tries them out in the background.
type repairForm struct {
	subject *editor.Document
	repairs editor.Repairs
	anchor  image.Point // where the crop being dragged began, in the picture's samples

	tried repairTrial // by job, shown or err
	job   *editor.Job[*repairResult]
	shown *repairResult // the latest that worked
	err   error
}

type repairTrial struct {
	repairs editor.Repairs
	world   worldForm
}

// repairResult describes a repaired terrain.
type repairResult struct {
	picture      *image.NRGBA // without the crop, which is drawn over it
	size         image.Point
	width, depth float64
	heights      mesh.Range
	histogram    []int
}

func (f *repairForm) stop() {
	if f.job != nil {
		f.job.Cancel()
	}
}

// follow keeps the preview in step with the form, for a terrain of the given size in metres.
func (f *repairForm) follow(a *app, world worldForm) {
	if f.job != nil && f.job.Done() {
		var result *repairResult
		if result, f.err = f.job.Wait(); f.err == nil {
			f.shown = result
		}
		f.job, a.changed = nil, true
	}
	trial := repairTrial{f.repairs, world}
	trial.repairs.Curve = slices.Clone(f.repairs.Curve)
	if f.job == nil && !reflect.DeepEqual(trial, f.tried) && world.check(f.subject.Surface().Size()) == nil {
		doc, side := f.subject.Branch(), int(a.kit.Px(previewSide))
		f.tried, f.job = trial, editor.StartJob(func(ctx context.Context, _ parallel.Progress) (*repairResult, error) {
			return trial.run(ctx, doc, side)
		}, a.wake)
	}
}

func (t repairTrial) run(ctx context.Context, doc *editor.Document, side int) (*repairResult, error) {
	// Stretching only the picture's relief saves remapping every sample.
	stretch, shift := t.world.heights.Span()/doc.Range().Span(), doc.Range().Low
	if err := doc.Do(ctx, editor.SetWorld{Spacing: t.world.spacing(doc.Surface().Size()), Range: doc.Range()}); err != nil {
		return nil, err
	}
	whole, uncropped := doc.Branch(), t.repairs
	uncropped.Crop = image.Rectangle{}
	if err := whole.Do(ctx, editor.Repair{Repairs: uncropped}); err != nil {
		return nil, err
	}
	if t.repairs.Crop.Empty() {
		doc = whole
	} else if err := doc.Do(ctx, editor.Repair{Repairs: t.repairs}); err != nil {
		return nil, err
	}
	surface := doc.Surface()
	r := &repairResult{picture: thumbnail(whole.Surface(), stretch, side), size: surface.Size()}
	r.width, r.depth = surface.Extent()
	heights := surface.Range()
	r.heights.Low = t.world.heights.Low + (heights.Low-shift)*stretch
	if t.repairs.LowestToZero {
		r.heights.Low = 0
	}
	r.heights.High = r.heights.Low + heights.Span()*stretch
	if heights.Span() > 0 {
		r.histogram = editor.Histogram(surface, heights, histogramBins)
	}
	return r, nil
}

// drawPreview shows the shaded terrain, on which a crop can be dragged, and its histogram.
func (f *repairForm) drawPreview(a *app) {
	k, list := a.kit, imgui.WindowDrawList()
	corner, box := imgui.CursorScreenPos(), k.Size(previewSide, previewSide-40)
	list.AddRectFilled(corner, corner.Add(box), widget.Packed(widget.Chrome, 1))
	imgui.InvisibleButton("preview", box)
	if f.shown == nil {
		return
	}
	view := f.view()
	width, depth := view.metres(view.size().Sub(image.Pt(1, 1)))
	from, size := a.thumbnails.draw(0, f.shown.picture, corner, box, width, depth)
	k.MarkAt("Preview", from, from.Add(size))
	f.dragCrop(a, from, size)

	corner, box = imgui.CursorScreenPos(), k.Size(previewSide, 52)
	imgui.Dummy(box)
	k.Mark("Histogram")
	k.Tip("How many samples lie at each height.", "")
	list.AddRectFilled(corner, corner.Add(box), widget.Packed(widget.Chrome, 1))
	drawHistogram(f.shown.histogram, corner, imgui.NewVec2(box.X, box.Y-imgui.TextLineHeight()))
	low, high := metres(f.shown.heights.Low), metres(f.shown.heights.High)
	ink, baseline := widget.Packed(widget.Muted, 1), box.Y-imgui.TextLineHeight()
	list.AddTextVec2(corner.Add(imgui.NewVec2(k.Px(3), baseline)), ink, low)
	list.AddTextVec2(corner.Add(imgui.NewVec2(box.X-k.Px(3)-imgui.CalcTextSize(high).X, baseline)), ink, high)
}

func drawHistogram(counts []int, corner, size imgui.Vec2) {
	if len(counts) < 2 {
		return
	}
	// The tallest bar is often a whole sea, and would flatten the rest.
	sorted := slices.Sorted(slices.Values(counts))
	full, pitch := 1.1*float32(max(sorted[len(sorted)-2], 1)), size.X/float32(len(counts))
	for i, count := range counts {
		if count > 0 {
			top := size.Y - max(1, size.Y*min(float32(count)/full, 1))
			imgui.WindowDrawList().AddRectFilled(corner.Add(imgui.NewVec2(float32(i)*pitch, top)),
				corner.Add(imgui.NewVec2(float32(i+1)*pitch, size.Y)), widget.Packed(widget.Accent, 0.8))
		}
	}
}

var turnOptions = []widget.Option[int]{{Label: "None"}, {Value: 1, Label: "90° clockwise"}, {Value: 2, Label: "180°"}, {Value: 3, Label: "90° anticlockwise"}}

func (f *repairForm) drawRows(a *app) {
	k, r := a.kit, &f.repairs
	k.Row("Flip east-west", "").Check(&r.FlipX)
	k.SecondColumn()
	k.Row("Flip north-south", "").Check(&r.FlipZ)
	widget.Choose(k.Row("Rotate", ""), &r.Turns, turnOptions)
	k.Row("De-terrace", deterraceTip).Check(&r.Deterrace)
	k.SecondColumn()
	k.Row("Invert", "Swap high and low.").Check(&r.Invert)
	k.Row("Lowest point to zero", "").Check(&r.LowestToZero)
	k.SecondColumn()
	k.Row("Square cells", "Resample so that samples are as far apart each way.").Check(&r.SquareCells)
	k.Section("Crop")
	f.drawCropRows(k)
	k.Section("Height curve")
	drawCurve(k, &r.Curve)
}

// repairModal repairs the open document, sculpting and all.
type repairModal struct{ form repairForm }

func (a *app) askToRepair() { a.push(&repairModal{repairForm{subject: a.doc}}) }

func (m *repairModal) heading() (string, float32) { return "Crop and repair", 760 }

func (m *repairModal) draw(a *app) bool {
	m.form.follow(a, newWorldForm(a.doc.Surface(), a.doc.Range()))
	columns(a.kit, 520, func() {
		m.form.drawPreview(a)
		if r := m.form.shown; r != nil {
			a.kit.Row("Samples", "").Value(dimensions(r.size))
			a.kit.Row("World", "").Value(metres(r.width) + " × " + metres(r.depth))
		}
	}, func() { m.form.drawRows(a) })
	accepted, done := a.answer("Apply", m.form.err)
	if done {
		m.form.stop()
	}
	if accepted && !reflect.ValueOf(m.form.repairs).IsZero() {
		a.apply("Repairing", editor.Repair{Repairs: m.form.repairs})
	}
	return done
}
