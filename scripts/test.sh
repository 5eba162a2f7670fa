#!/usr/bin/env bash
# Runs every test, the window's on a virtual screen.
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

need_compiler
need_packages xvfb xauth xdotool openbox locales
need_judges
# Go's cache of results does not notice another seed, hence -count=1.
export RAPID_SEED=${RAPID_SEED:-1}
# The window's tests take longest, so they start first.
headless go test -count=1 -timeout 20m ./ui ./...
