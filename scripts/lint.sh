#!/usr/bin/env bash
# Runs go vet and golangci-lint. Both reuse the build's compiled C, as long as no cgo flags are set here.
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

need_compiler
need_linter
go vet ./...
"$golangci_lint" run ./...
