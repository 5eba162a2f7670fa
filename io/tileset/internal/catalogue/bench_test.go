package catalogue

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

// BenchmarkParse reads the manifest of 128 x 128 patches, each with three levels and a normal map.
func BenchmarkParse(b *testing.B) {
	var patches, files []string
	for i := range 128 * 128 {
		name := func(folder string) string {
			name := fmt.Sprintf("%s/patch_%03d_%03d.png", folder, i%128, i/128)
			files = append(files, fmt.Sprintf(`{"file":%q,"bytes":23456,"sha256":"%064x"}`, name, i))
			return name
		}
		patches = append(patches, fmt.Sprintf(`{"x":%d,"z":%d,"origin":[%d,0,%d],"heights":[{"file":%q,"width":129,"height":129},
			{"file":%q,"width":65,"height":65},{"file":%q,"width":33,"height":33}],"normals":%q}`,
			i%128, i/128, i%128*256, i/128*256, name("lod0"), name("lod1"), name("lod2"), name("normals")))
	}
	data, err := json.MarshalIndent(json.RawMessage(fmt.Sprintf(`{"format":1,"width":16385,"height":16385,"spacing":[2,2],"patch":128,
		"file_format":"png","tiles":{"range":[0,600],"scale":65535,"shared_edges":true},"patches":[%s],"files":[%s]}`,
		strings.Join(patches, ","), strings.Join(files, ","))), "", "  ")
	if err != nil {
		b.Fatal(err)
	}
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		m, err := Parse(data)
		if err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(float64(m.Bytes)/(1<<20), "index-MB")
	}
}
