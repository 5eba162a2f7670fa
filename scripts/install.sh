#!/usr/bin/env bash
# Installs bin/terrain-editor with its desktop entry, icons, completions and manual.
# shellcheck source=scripts/stage.sh
source "$(dirname "$0")/stage.sh"

on_linux || fail "make install is for Linux. docs/building.md has the steps for other systems."
need_go
stage_linux bin/terrain-editor "$scratch/tree"
"$scratch/tree/install"
