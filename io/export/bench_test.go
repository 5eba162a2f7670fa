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

var tilesAndMaps = export.Settings{Format: export.PNG, Normals: export.GreenUp, Slopes: true}

func BenchmarkExportTiles(b *testing.B) { benchmarkExport(b, tilesAndMaps) }

func BenchmarkExportAgain(b *testing.B) {
	benchmarkExportAgain(b, export.Settings{MaxError: new(0.5), LODs: 1})
}

func BenchmarkExportTilesAgain(b *testing.B) { benchmarkExportAgain(b, tilesAndMaps) }

// benchmarkExportAgain follows an export with an edit at the corner of four patches.
func benchmarkExportAgain(b *testing.B, settings export.Settings) {
	b.Helper()
	dir, s := b.TempDir(), meshtest.Benchmark(b)
	options := export.Options{Settings: settings, Cache: new(export.Cache)}
	_, err := export.Write(b.Context(), dir, s, options)
	meshtest.Must(b, err)
	for b.Loop() {
		s = raised(b, s, image.Pt(128, 128), 0.1)
		summary, err := export.Write(b.Context(), dir, s, options)
		meshtest.Must(b, err)
		b.ReportMetric(float64(summary.Rewritten), "files")
	}
}
