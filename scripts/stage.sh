# shellcheck shell=bash
# Sourced by install.sh and package.sh. It lays out the files that go with the program, in a scratch folder.
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

umask 022
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# icon [-size N] FILE
icon() {
	[ -x "$scratch/icon" ] || go build -o "$scratch/icon" ./assets/internal/icon
	"$scratch/icon" "$@"
}

# stage_manual DIR keeps the pages where their links lead.
stage_manual() {
	mkdir -p "$1/assets"
	cp -R README.md LICENSE docs "$1"
	cp assets/island.png "$1/assets"
}

# man_page PROGRAM sets every command's help as it is.
man_page() {
	local command
	help() { "$@" --help | sed -e 's/\\/\\e/g; s/-/\\-/g; s/^/\\\&/' -e '1i .nf' -e '$a .fi'; }
	printf '.TH TERRAIN-EDITOR 1 "" "Terrain Editor %s"\n' "$(release)"
	printf '.SH NAME\nterrain-editor \\- sculpt heightmaps and export game-ready terrain\n.SH DESCRIPTION\n'
	help "$1"
	for command in $("$1" --help | awk '/^$/ { listed = 0 } listed && $1 != "help" { print $1 } /^Available Commands:/ { listed = 1 }'); do
		printf '.SH "%s"\n' "${command^^}"
		help "$1" "$command"
	done
	printf '.SH "SEE ALSO"\nThe manual, in share/doc/terrain-editor beside the folder of the program.\n'
}

# stage_linux PROGRAM DIR makes bin, share, and the script that installs them.
stage_linux() {
	local program=$2/bin/terrain-editor share=$2/share side
	install -D -m 755 "$1" "$program"
	install -m 755 packaging/linux/install "$2"
	install -D -m 644 -t "$share/applications" packaging/linux/terrain-editor.desktop
	install -D -m 644 -t "$share/mime/packages" packaging/linux/terrain-editor.xml
	for side in 16 24 32 48 64 128 256 512; do
		mkdir -p "$share/icons/hicolor/${side}x$side/apps"
		icon -size "$side" "$share/icons/hicolor/${side}x$side/apps/terrain-editor.png"
	done
	mkdir -p "$share"/{bash-completion/completions,zsh/site-functions,fish/vendor_completions.d,man/man1}
	"$program" completion bash >"$share/bash-completion/completions/terrain-editor"
	"$program" completion zsh >"$share/zsh/site-functions/_terrain-editor"
	"$program" completion fish >"$share/fish/vendor_completions.d/terrain-editor.fish"
	man_page "$program" | gzip -9n >"$share/man/man1/terrain-editor.1.gz"
	stage_manual "$share/doc/terrain-editor"
	scripts/notices.sh >"$share/doc/terrain-editor/NOTICES"
}
