#!/usr/bin/env bash
# Builds bin/terrain-editor.
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

need_compiler
go build -o bin/terrain-editor ./cmd/terrain-editor
