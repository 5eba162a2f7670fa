#!/usr/bin/env bash
# Opens the editor. With no display, does the main job on the sample instead.
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

editor=bin/terrain-editor
if [ -n "${DISPLAY:-}" ] || ! on_linux; then
	exec "$editor"
fi

say "There is no display, so the editor cannot open. Importing, exporting and rendering the sample island instead."
mkdir -p out
"$editor" convert assets/island.png out/island.terrain --spacing 2 --height-range 0:320
"$editor" export out/island.terrain --out out/patches
headless "$editor" render out/island.terrain --out out/preview.png
cat <<END

Project  $PWD/out/island.terrain
Patches  $PWD/out/patches
Preview  $PWD/out/preview.png
END
