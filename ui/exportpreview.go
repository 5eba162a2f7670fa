package ui

import (
	"cmp"
	"context"
	"fmt"
	"reflect"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor"
	"terrain-editor/io/export"
	"terrain-editor/mesh/parallel"
	"terrain-editor/ui/internal/widget"
	"terrain-editor/ui/render"
)

// exportPreview is the very mesh that the Export window would write, made in the background.
type exportPreview struct {
	shown bool // in the viewport
	level int

	subject previewSubject // of job, result or err
	job     *editor.Job[*export.Preview]
	result  *export.Preview
	mesh    *render.FixedMesh // nil for height tiles
	err     error
}

// previewSubject is all that a preview depends on.
type previewSubject struct {
	options          export.Options
	level            int
	revision         int
	materials, props int
}

func (p *exportPreview) stop() {
	if p.job != nil {
		p.job.Cancel()
	}
	*p = exportPreview{shown: p.shown, level: p.level}
}

// fixedMesh returns what the viewport should draw in place of ROAM's mesh, if anything.
func (a *app) fixedMesh() *render.FixedMesh {
	if p := &a.export.preview; p.shown && p.subject.revision == a.viewport.revision {
		return p.mesh
	}
	return nil
}

// followExportPreview drops a preview that is out of date, and starts the next once the hand is at rest.
func (a *app) followExportPreview(valid bool) {
	p, options := &a.export.preview, a.exportOptions()
	p.level = min(p.level, cmp.Or(options.LODs, defaultLevels)-1)
	subject := previewSubject{options, p.level, a.viewport.revision, len(a.doc.Cover().Materials), len(a.doc.Props())}
	if !reflect.DeepEqual(subject, p.subject) {
		if p.stop(); !valid || a.doc.Editing() || imgui.IsMouseDown(imgui.MouseButtonLeft) {
			return
		}
		surface := a.doc.Surface().Snapshot()
		options.Dressing = a.doc.Dressing()
		p.subject, p.job = subject, editor.StartJob(func(ctx context.Context, progress parallel.Progress) (*export.Preview, error) {
			options.Progress = progress
			return export.NewPreview(ctx, surface, options, subject.level)
		}, a.wake)
	}
	if p.job == nil || !p.job.Done() {
		return
	}
	p.result, p.err = p.job.Wait()
	if p.job, a.changed = nil, true; p.err == nil && p.result.Summary.Triangles > 0 {
		p.mesh = &render.FixedMesh{}
		for _, patch := range p.result.Patches {
			p.mesh.Parts = append(p.mesh.Parts, render.MeshPart{Box: patch.Box, Positions: patch.Positions, Indices: patch.Indices})
		}
	}
}

// drawPreviewSummary gives the totals, and chooses the level that the viewport shows.
func (a *app) drawPreviewSummary(meshes bool) {
	k, p := a.kit, &a.export.preview
	if meshes {
		k.Row("Preview", "Show the very triangles to be written. Point at a patch for its figures.").Check(&p.shown)
		var levels []widget.Option[int]
		for level := range cmp.Or(a.export.draft.Settings.LODs, defaultLevels) {
			levels = append(levels, widget.Option[int]{Value: level, Label: fmt.Sprintf("Level %d", level)})
		}
		imgui.SameLine()
		k.Indent()
		widget.Choose(k.Row("Level", "").Bare(0), &p.level, levels)
	}
	switch {
	case p.err != nil:
		k.Paragraph(widget.Failure, sentence(p.err.Error()))
	case p.result == nil && p.job != nil:
		k.Line(widget.Muted, fmt.Sprintf("Working it out: %.0f%%", 100*p.job.Progress()))
	case p.result == nil:
		k.Line(widget.Muted, "Working it out")
	case meshes:
		s := p.result.Summary
		k.Paragraph(widget.Bright, fmt.Sprintf("%s triangles, %s off at most", grouped(s.Triangles), metres(s.MaxError)))
		fallthrough
	default:
		k.Paragraph(widget.Normal, "About "+byteSize(p.result.Summary.Bytes)+" in all")
	}
}

// drawPatchFigures labels the previewed patches that are large enough on screen, and describes
// the one under the pointer.
func (a *app) drawPatchFigures() {
	k, v, list := a.kit, &a.viewport, imgui.WindowDrawList()
	if a.fixedMesh() == nil {
		return
	}
	surface := a.doc.Surface()
	for _, patch := range a.export.preview.result.Patches {
		box := patch.Box
		if v.onGround && v.cursor[0] >= box.Min[0] && v.cursor[0] < box.Max[0] && v.cursor[2] >= box.Min[2] && v.cursor[2] < box.Max[2] {
			v.hint = fmt.Sprintf("Patch %d, %d: %s triangles, %s off at most", patch.Index.X, patch.Index.Y, grouped(patch.Triangles), metres(patch.MaxError))
		}
		centre := box.Centre()
		centre[1], _ = surface.Ground(centre[0], centre[2])
		at, inFront := v.project(centre)
		if !inFront || (box.Max[0]-box.Min[0])/v.metresPerPixel(centre) < float64(k.Px(200)) || a.hidden(centre) {
			continue
		}
		text := fmt.Sprintf("Patch %d, %d\n%s tri, %.2g m", patch.Index.X, patch.Index.Y, grouped(patch.Triangles), patch.MaxError)
		size, padding := imgui.CalcTextSize(text), k.Size(5, 2)
		at = imgui.NewVec2(float32(int(at.X-size.X/2)), float32(int(at.Y-size.Y/2)))
		a.plate(at.Sub(padding), size.Add(padding).Add(padding))
		list.AddTextVec2(at, widget.Packed(widget.Normal, 1), text)
	}
}

// hidden reports whether other ground stands between the camera and a point on the ground.
func (a *app) hidden(point mgl64.Vec3) bool {
	v := &a.viewport
	u, w, _ := v.camera.Project(point, v.aspect())
	if min(u, w) < 0 || max(u, w) > 1 {
		return true
	}
	hit, ok := a.doc.Surface().Raycast(v.camera.Ray(u, w, v.aspect()))
	return ok && hit.Sub(point).Len() > 8*v.metresPerPixel(point)
}
