#!/usr/bin/env bash
# Runs the race detector on every package that does not reach the window's C libraries.
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

need_go
need_packages ca-certificates gcc libc6-dev
need_judges
export RAPID_SEED=${RAPID_SEED:-1}
go list -f '{{.ImportPath}} {{.Imports}} {{.Deps}} {{.TestImports}} {{.XTestImports}}' ./... |
	awk '!/go-gl\/gl|cimgui-go|sqweek\/dialog/ { print $1 }' | xargs go test -race -count=1 -timeout 1h
