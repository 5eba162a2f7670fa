package widget

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	"github.com/AllenDang/cimgui-go/imgui"
)

// systemFonts lists where systems keep fonts for the scripts that the Go fonts lack.
// Of each group, the first that exists is used.
func systemFonts() [][]string {
	switch runtime.GOOS {
	case "windows":
		in := func(name string) string { return filepath.Join(os.Getenv("WINDIR"), "Fonts", name) }
		return [][]string{{in("segoeui.ttf")}, {in("msyh.ttc"), in("msgothic.ttc")}, {in("malgun.ttf")}, {in("Nirmala.tt?")}, {in("LeelawUI.ttf")}}
	case "darwin":
		return [][]string{{"/System/Library/Fonts/Supplemental/Arial Unicode.ttf"}}
	}
	in := func(names ...string) (patterns []string) {
		for _, name := range names {
			patterns = append(patterns, "/usr/share/fonts/*/"+name, "/usr/share/fonts/*/*/"+name)
		}
		return patterns
	}
	return [][]string{
		in("DejaVuSans.ttf", "NotoSans-Regular.ttf"),
		in("NotoSansCJK-Regular.ttc", "wqy-microhei.ttc", "DroidSansFallbackFull.ttf"),
		in("NotoSansDevanagari-Regular.ttf", "Lohit-Devanagari.ttf"),
		in("NotoSansThai-Regular.ttf", "Loma.?tf"),
	}
}

// fontData is a font file in memory that is never freed.
type fontData struct {
	address uintptr
	length  int32
}

var fallbackFonts = sync.OnceValue(func() (fonts []fontData) {
	for _, group := range systemFonts() {
		if data := firstFont(group); data != nil {
			fonts = append(fonts, fontData{handToC(data), int32(len(data))})
		}
	}
	return fonts
})

func firstFont(patterns []string) []byte {
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(pattern) // a pattern that is wrong matches nothing
		for _, path := range paths {
			// ImGui stops the program on a font that it cannot read.
			if data, err := os.ReadFile(path); err == nil && hasOutlines(data) {
				return data
			}
		}
	}
	return nil
}

// hasOutlines reports whether a font's directory lists a kind of outline that ImGui reads.
func hasOutlines(data []byte) bool {
	directory := data[:min(len(data), 1024)]
	return bytes.Contains(directory, []byte("glyf")) || bytes.Contains(directory, []byte("CFF "))
}

// loadFont adds a font to ImGui, which takes what glyphs it lacks from the system's.
func loadFont(ttf []byte) *imgui.Font {
	atlas := imgui.CurrentIO().Fonts()
	font := atlas.AddFontFromMemoryTTF(handToC(ttf), int32(len(ttf)))
	for _, fallback := range fallbackFonts() {
		config := imgui.NewFontConfig()
		config.SetMergeMode(true)
		config.SetFontDataOwnedByAtlas(false)
		atlas.AddFontFromMemoryTTFV(fallback.address, fallback.length, 0, config, nil)
		config.Destroy()
	}
	return font
}
