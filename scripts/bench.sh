#!/usr/bin/env bash
# Runs the benchmarks one package at a time, so that they do not compete for the cores.
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

need_go
if [ -n "${BENCH_TERRAIN:-}" ]; then
	[ -f "$BENCH_TERRAIN" ] || fail "BENCH_TERRAIN: there is no file $BENCH_TERRAIN"
	# Each package's benchmarks run in its own folder.
	[[ $BENCH_TERRAIN = /* ]] || BENCH_TERRAIN=$PWD/$BENCH_TERRAIN
	export BENCH_TERRAIN
fi

packages=$(grep -rl --include='*_test.go' '^func Benchmark' . | sed 's|/[^/]*$||' | sort -u)
for package in $packages; do
	bench=(go test -run '^$' -bench "${BENCH:-.}" -benchmem -timeout 30m "$package")
	if [[ $package/ = ./ui/* ]]; then
		need_compiler
		headless "${bench[@]}"
	else
		"${bench[@]}"
	fi
done
