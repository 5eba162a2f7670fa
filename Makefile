# Each target installs what it lacks; docs/building.md says what that is.
.PHONY: run build test race lint bench install uninstall package
.NOTPARALLEL:

# Open the editor. With no display: import, export and render the sample into out/.
run: build
	@scripts/run.sh

# Build bin/terrain-editor.
build:
	@scripts/build.sh

# Run every test. RAPID_SEED=0 gives the property tests new cases.
test:
	@scripts/test.sh

# Run the tests of the pure Go packages under the race detector.
race:
	@scripts/race.sh

# Run go vet and golangci-lint.
lint:
	@scripts/lint.sh

# Run the benchmarks that match BENCH, on the 16-bit grey PNG that BENCH_TERRAIN names.
bench:
	@scripts/bench.sh

# Install in PREFIX (~/.local, or /usr/local for root), under DESTDIR if that is given.
install: build
	@scripts/install.sh

uninstall:
	@packaging/linux/install --remove

# Build the packages into dist/. PACKAGES="linux deb windows cli" chooses among them.
package:
	@scripts/package.sh $(PACKAGES)
