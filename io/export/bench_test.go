package export_test

import (
	"image"
	"testing"

	"terrain-editor/io/export"
	"terrain-editor/mesh/meshtest"
)

func benchmarkExport(b *testing.B, settings export.Settings) {
	b.Helper()
	s := meshtest.Benchmark(b)
	for b.Loop() {
		summary, err := export.Write(b.Context(), b.TempDir(), s, export.Options{Settings: settings})
		meshtest.Must(b, err)
		b.ReportMetric(float64(summary.Triangles), "triangles")
	}
}

func BenchmarkExport(b *testing.B) { benchmarkExport(b, export.Settings{MaxError: new(0.5), LODs: 1}) }

func BenchmarkExportThreeLevels(b *testing.B) {
	benchmarkExport(b, export.Settings{MaxError: new(0.5)})
}

func BenchmarkExportROAM(b *testing.B) {
	benchmarkExport(b, export.Settings{Mesher: export.ROAM, MaxError: new(0.5), LODs: 1})
}

func BenchmarkExportBudget(b *testing.B) {
	benchmarkExport(b, export.Settings{MaxTriangles: 1000000, LODs: 1})
}

// BenchmarkExportAgain follows BenchmarkExport with an edit at the corner of four patches.
func BenchmarkExportAgain(b *testing.B) {
	dir, s := b.TempDir(), meshtest.Benchmark(b)
	options := export.Options{Settings: export.Settings{MaxError: new(0.5), LODs: 1}, Cache: new(export.Cache)}
	_, err := export.Write(b.Context(), dir, s, options)
	meshtest.Must(b, err)
	for b.Loop() {
		s = raised(b, s, image.Pt(128, 128), 5)
		summary, err := export.Write(b.Context(), dir, s, options)
		meshtest.Must(b, err)
		b.ReportMetric(float64(summary.Rewritten), "files")
	}
}
