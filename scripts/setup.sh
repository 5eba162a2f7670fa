# shellcheck shell=bash
# Sourced by the other scripts. It moves to the top of the tree and defines need_* functions,
# each of which installs something only if it is missing.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

linter_version=2.15.0
tools=${XDG_CACHE_HOME:-$HOME/.cache}/terrain-editor/tools

say() { printf '%s\n' "$*" >&2; }

fail() {
	say "$*"
	exit 1
}

on_linux() { [ "$(uname -s)" = Linux ]; }

# release prints the version that the program reports.
release() { sed -n 's/^const release = "\(.*\)"$/\1/p' cmd/terrain-editor/version.go; }

# need_packages installs Debian packages. Other systems must provide their equivalents.
need_packages() {
	command -v apt-get >/dev/null && command -v dpkg-query >/dev/null || return 0
	local package missing=() as_root=(env)
	for package; do
		[[ $(dpkg-query -W -f '${db:Status-Abbrev}' "$package" 2>/dev/null) =~ [ih]i ]] || missing+=("$package")
	done
	[ ${#missing[@]} -gt 0 ] || return 0
	if [ "$(id -u)" != 0 ]; then
		command -v sudo >/dev/null || fail "Packages are missing and there is no sudo. As root, run: apt-get install ${missing[*]}"
		as_root=(sudo env)
	fi
	say "Installing ${missing[*]}"
	"${as_root[@]}" apt-get update -qq >&2 || say "Not every package list could be updated; trying anyway."
	"${as_root[@]}" DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends \
		-o DPkg::Lock::Timeout=120 "${missing[@]}" >&2
}

# go_is_at_least VERSION asks outside the module, whose go.mod an old Go cannot parse.
go_is_at_least() {
	local found
	found=$(cd / && go env GOVERSION 2>/dev/null) || return 1
	printf '%s\n' "go$1" "$found" | sort -C -V
}

# need_go puts a Go that suits go.mod first on PATH.
need_go() {
	local version
	version=$(awk '$1 == "go" { print $2 }' go.mod)
	command -v go >/dev/null || PATH=$PATH:/usr/local/go/bin
	go_is_at_least "$version" && return 0
	local root=$tools/go$version
	[ -d "$root" ] || fetch_go "$version" "$root"
	PATH=$root/bin:$PATH
	unset GOROOT
}

# fetch_go VERSION DIR has any older Go download and verify the release, which is published as a module.
# Go does that by itself only from 1.21 on, and distributions often turn it off.
fetch_go() {
	command -v go >/dev/null || need_packages golang-go
	command -v go >/dev/null || fail "Go is missing. Install Go $1 or later."
	need_packages ca-certificates
	say "Installing Go $1 in $2"
	local module staging
	module=golang.org/toolchain@v0.0.1-go$1.$(cd / && go env GOHOSTOS)-$(cd / && go env GOHOSTARCH)
	(cd / && GO111MODULE=on go mod download "$module")
	mkdir -p "$tools"
	staging=$(mktemp -d "$tools/partial.XXXXXX")
	cp -R "$(cd / && go env GOMODCACHE)/$module/." "$staging"
	# A module cannot hold executable bits or inner go.mod files.
	chmod -R u+w "$staging"
	chmod -R +x "$staging/bin" "$staging/pkg/tool"
	find "$staging" -name _go.mod | while read -r file; do cp "$file" "${file%_go.mod}go.mod"; done
	mv "$staging" "$2"
}

# need_compiler provides all that the window's C and C++ libraries build with.
need_compiler() {
	need_go
	need_packages ca-certificates g++ pkg-config libgl1-mesa-dev libgl1-mesa-dri libglx-mesa0 libgtk-3-dev \
		libx11-dev libxcursor-dev libxrandr-dev libxinerama-dev libxi-dev libxxf86vm-dev
	warn_of_first_build
}

warn_of_first_build() {
	if [ -n "$(go list -deps -f '{{if and .CgoFiles .Stale (not .Standard) (not .Module.Main)}}stale{{end}}' ./...)" ]; then
		say "The first build compiles ImGui and OpenGL bindings: about six minutes on two cores. Later ones take seconds."
	fi
}

# need_judges provides the outside programs that the tests check our files against.
need_judges() { need_packages imagemagick gdal-bin openexr mono-mcs; }

# need_linter sets golangci_lint to the path of the pinned version.
# shellcheck disable=SC2034 # the caller reads it
need_linter() {
	need_go
	local folder own=$tools/golangci-lint-$linter_version
	for folder in "$(dirname "$(command -v golangci-lint)")" "$(go env GOBIN)" "$(go env GOPATH)/bin" "$own"; do
		if [[ $folder = /* && $("$folder/golangci-lint" version --short 2>/dev/null) = "$linter_version" ]]; then
			golangci_lint=$folder/golangci-lint
			return 0
		fi
	done
	say "Installing golangci-lint $linter_version in $own"
	CGO_ENABLED=0 GOBIN=$own go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$linter_version"
	golangci_lint=$own/golangci-lint
}

# headless runs a command on a virtual screen of its own.
headless() {
	if ! on_linux; then
		"$@"
		return
	fi
	need_packages xvfb xauth
	command -v xvfb-run >/dev/null || fail "xvfb-run is missing. Install Xvfb."
	# Without -noreset, the server refuses windows for a moment each time its last one closes.
	env -u WAYLAND_DISPLAY xvfb-run --auto-servernum --server-args='-screen 0 1920x1200x24 -noreset' "$@"
}
