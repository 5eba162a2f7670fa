package export_test

import (
	"image"
	"testing"

	"terrain-editor/io/export"
	"terrain-editor/mesh/meshtest"
	"terrain-editor/mesh/splat"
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

func BenchmarkExportDressed(b *testing.B) {
	s := meshtest.Benchmark(b)
	options := export.Options{Dressing: export.Dressing{Cover: splat.Cover{Materials: splat.Defaults(s.Range(), 20)}}}
	width, depth := s.Extent()
	for i := range 50000 {
		options.Dressing.Props = append(options.Dressing.Props, export.Prop{Model: "builtin:tree", X: width * float64(i%250) / 250, Z: depth * float64(i) / 50000, Scale: 1})
	}
	for b.Loop() {
		summary, err := export.Write(b.Context(), b.TempDir(), s, options)
		meshtest.Must(b, err)
		b.ReportMetric(float64(summary.Bytes)/1e6, "MB")
	}
}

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
