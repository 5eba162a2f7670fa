#!/usr/bin/env bash
# Builds the packages that the arguments name, or all of them, into dist/.
# Nothing here may set cgo flags or -trimpath, which would compile ImGui again.
# shellcheck source=scripts/stage.sh
source "$(dirname "$0")/stage.sh"

[ $# -gt 0 ] || set -- linux deb windows cli
for kind; do
	[[ $kind =~ ^(linux|deb|windows|cli)$ ]] || fail "There is no package called $kind. Choose from linux, deb, windows and cli."
done
on_linux || fail "Packages are built on Linux. docs/building.md has the steps for other systems."
need_go
version=$(release)
architecture=$(go env GOARCH)
dist=$PWD/dist
linux=$scratch/terrain-editor-$version-linux-$architecture
mkdir -p "$dist"

# A package names its commit, whatever GOFLAGS says.
if git rev-parse HEAD >/dev/null 2>&1; then stamp=auto; else stamp=false; fi

# build FILE [LINKER FLAGS]
build() { go build -buildvcs="$stamp" -ldflags "-s -w ${2:-}" -o "$1" ./cmd/terrain-editor; }

# publish FILE moves a finished package into dist/.
publish() {
	mv "$1" "$dist"
	echo "dist/${1##*/}"
}

archive() {
	tar -czf "$1.tar.gz" --sort=name --owner=0 --group=0 --numeric-owner -C "$scratch" "${1##*/}"
	publish "$1.tar.gz"
}

need_linux_tree() {
	[ ! -d "$linux" ] || return 0
	need_compiler
	build "$scratch/terrain-editor"
	stage_linux "$scratch/terrain-editor" "$linux"
}

package_linux() {
	need_linux_tree
	archive "$linux"
}

package_deb() {
	need_packages dpkg-dev
	need_linux_tree
	local root=$scratch/debian/terrain-editor depends control
	local doc=$root/usr/share/doc/terrain-editor deb=$scratch/terrain-editor_${version}_$architecture.deb
	PREFIX=/usr DESTDIR=$root "$linux/install" >/dev/null
	mv "$root"/usr/share/zsh/{site-functions,vendor-completions}
	{ cat LICENSE && echo && cat "$doc/NOTICES"; } >"$doc/copyright"

	mkdir "$root/DEBIAN"
	touch "$scratch/debian/control" # dpkg-shlibdeps insists on one
	depends=$(cd "$scratch" && dpkg-shlibdeps -O "$root/usr/bin/terrain-editor")
	control=$(<packaging/linux/control)
	control=${control/@VERSION@/$version}
	control=${control/@ARCHITECTURE@/$architecture}
	control=${control/@MAINTAINER@/"${DEBFULLNAME:-The Terrain Editor authors} <${DEBEMAIL:-terrain-editor@example.invalid}>"}
	control=${control/@SIZE@/$(du -sk --apparent-size "$root/usr" | cut -f 1)}
	echo "${control/@DEPENDS@/${depends#shlibs:Depends=}}" >"$root/DEBIAN/control"
	(cd "$root" && find usr -type f -print0 | sort -z | xargs -0 md5sum >DEBIAN/md5sums)
	dpkg-deb --root-owner-group -Zxz --build "$root" "$deb" >/dev/null
	publish "$deb"
}

package_windows() {
	need_packages g++-mingw-w64-x86-64-posix zip
	local name=terrain-editor-$version-windows-amd64 mingw=x86_64-w64-mingw32
	icon "$scratch/icon.ico"
	cp packaging/windows/terrain-editor.manifest "$scratch"
	sed "s/@VERSION@/$version/; s/@NUMBERS@/${version//./,}/" packaging/windows/terrain-editor.rc >"$scratch/resources.rc"
	(cd "$scratch" && $mingw-windres --preprocessor=$mingw-cpp-posix resources.rc resources.o)
	stage_manual "$scratch/$name"
	mv "$scratch/$name"/LICENSE{,.txt}
	(
		export GOOS=windows GOARCH=amd64 CGO_ENABLED=1 CC=$mingw-gcc-posix CXX=$mingw-g++-posix
		warn_of_first_build
		build "$scratch/$name/terrain-editor.exe" "-extldflags '-static $scratch/resources.o'"
		scripts/notices.sh >"$scratch/$name/NOTICES.txt"
	)
	(cd "$scratch" && zip -qrX "$name.zip" "$name")
	publish "$scratch/$name.zip"
}

package_cli() {
	local folder=$scratch/terrain-editor-cli-$version-linux-$architecture
	stage_manual "$folder"
	CGO_ENABLED=0 build "$folder/terrain-editor"
	CGO_ENABLED=0 scripts/notices.sh >"$folder/NOTICES"
	archive "$folder"
}

for kind; do "package_$kind"; done
(cd "$dist" && sha256sum terrain-editor*"$version"* >SHA256SUMS)
