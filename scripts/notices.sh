#!/usr/bin/env bash
# Prints the licences of all that is linked into the program, for the GOOS and CGO_ENABLED in the environment.
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

need_go
heading() { printf '\n%s\n%s\n%s\n\n' "$rule" "$1" "$rule"; }
rule=$(printf '=%.0s' {1..79})

# notice TITLE FILE
notice() {
	heading "$1"
	tr -d '\r' <"$2"
}

# mit TITLE COPYRIGHT is for code that came without its licence file.
mit() {
	heading "$1"
	printf '%s\n\n' "$2"
	sed -n '/^Permission/,$p' LICENSE
}

licences_in() { find "$1" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' \) ! -name '*.go' | sort; }

folder_of() { go list -m -f '{{.Dir}}' "$1"; }

packages=$(go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}}|{{.Version}}|{{.Dir}}|{{$.Dir}}{{end}}{{end}}' ./cmd/terrain-editor)

echo "Terrain Editor $(release) contains the following software, under these terms."

# Debian moves Go's licence out of GOROOT. The Go project's modules carry the same text.
go_licence=$(go env GOROOT)/LICENSE
[ -f "$go_licence" ] || go_licence=$(folder_of golang.org/x/image)/LICENSE
notice "Go's runtime and standard library, $(go env GOVERSION)" "$go_licence"

# A package may have a licence of its own, as the Material icons do, anywhere up to its module's folder.
while IFS='|' read -r module version top folder; do
	[ -n "$(licences_in "$top")" ] || fail "$module has no licence file."
	while [[ $folder = "$top"* ]]; do
		licences_in "$folder" | while IFS= read -r file; do echo "$module${folder#"$top"} $version|$file"; done
		folder=${folder%/*}
	done
done <<<"$packages" | sort -u | while IFS='|' read -r title file; do notice "$title" "$file"; done

if [[ $packages = */font/gofont/* ]]; then
	notice "The Go fonts" "$(folder_of golang.org/x/image)/font/gofont/ttfs/README"
fi
[[ $packages = *cimgui-go* ]] || exit 0

notice GLFW "$(folder_of github.com/go-gl/glfw/v3.3/glfw)/glfw/LICENSE.md"
heading "The OpenGL registry, from which github.com/go-gl/gl is generated"
sed -n '/^\/\/ Package/q; /^\/\/ Copyright/,$s|^// *||p' "$(folder_of github.com/go-gl/gl)/v4.1-core/gl/package.go"

bundled=$(folder_of github.com/AllenDang/cimgui-go)/cwrappers
notice "Dear ImGui" "$bundled/imgui/LICENSE.txt"
mit cimgui "Copyright (c) 2015 Stephan Dilly"
mit "The ProggyClean font, in Dear ImGui" "$(grep -m 1 -o 'Copyright.*Tristan Grimmer' "$bundled/imgui/imgui_draw.cpp")"
heading "stb_rect_pack, stb_textedit and stb_truetype, in Dear ImGui"
tr -d '\r' <"$bundled/imgui/imstb_truetype.h" | sed -n '/^\*\/$/d; /^This software is available under 2 licenses/,$p'
for library in implot imnodes ImGuizmo ImGuiColorTextEdit imgui_markdown; do
	notice "$library, in cimgui-go's archive" "$(licences_in "$bundled/$library")"
done

if [ "$(go env GOOS)" = windows ]; then
	notice "The MinGW-w64 runtime and winpthreads" /usr/share/doc/mingw-w64-common/copyright
	heading "libgcc and libstdc++: Copyright (C) Free Software Foundation, Inc., GPL 3 with this exception"
	sed -n '/^GCC RUNTIME LIBRARY EXCEPTION/,/^requirements of the license of GCC/p' /usr/share/doc/gcc-mingw-w64-base/copyright
fi
