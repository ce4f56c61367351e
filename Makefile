# The everyday commands. CMake does the building.
BUILD ?= build
PREFIX ?= /usr/local
TOOLCHAINS ?= $(BUILD)/toolchains
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

# $(call build,CMAKE_OPTIONS,TARGET)
build = cmake -S . -B $(BUILD) --log-level=WARNING $(CMAKE_OPTIONS) $(1) >/dev/null && \
        tools/with-progress.sh cmake --build $(BUILD) --parallel $(JOBS) --target $(2)

MAKEFLAGS += --no-print-directory
.NOTPARALLEL:
.PHONY: all run tests test test-full test-device test-toolchains install install-suite package bench clean

all:
	@$(call build,,ferry-programs)

run:
	@tools/install-packages.sh build run
	@$(call build,,ferry-programs)
	@$(BUILD)/ferry survey $(ARGS)

tests:
	@tools/install-packages.sh build run test
	@$(call build,-DFERRY_TESTS=ON,all)

test-full: export FERRY_TEST_FULL = 1
test test-full: tests
	@cd $(BUILD) && ctest --parallel $(JOBS) --output-on-failure $(ARGS)

test-device:
	@[ -n "$(DEVICE)" ] || { echo "Name one, as in: make test-device DEVICE=hip" >&2; exit 2; }
	@tools/install-packages.sh build test
	@$(call build,-DFERRY_TESTS=ON,ferry-programs test-conformance)
	@$(BUILD)/tests/test-conformance $(DEVICE)
	@$(BUILD)/ferry survey --device $(DEVICE)

test-toolchains:
	@tools/install-packages.sh build run test wheels arm
	@$(call build,-DFERRY_TESTS=ON,test-conformance test-every-kernel test-amd-code kernel-limit)
	@cmake -S tests/toolchains -B $(BUILD)/test-toolchains --log-level=WARNING \
	    -DBUILD=$(abspath $(BUILD)) -DTOOLCHAINS=$(abspath $(TOOLCHAINS)) >/dev/null
	@cd $(BUILD)/test-toolchains && ctest --parallel $(JOBS) --output-on-failure $(ARGS)

install-suite: SUITE_PACKAGES = suite
install-suite: SUITE_OPTIONS = -DFERRY_TESTS=ON
install install-suite:
	@tools/install-packages.sh build $(SUITE_PACKAGES)
	@$(call build,$(SUITE_OPTIONS),ferry-installed)
	@cmake --install $(BUILD) --prefix "$$(realpath -m -- "$(PREFIX:~/%=$(HOME)/%)")"

package:
	@tools/install-packages.sh build package
	@$(call build,,ferry-installed)
	@cpack --config $(BUILD)/CPackConfig.cmake
	@cpack --config $(BUILD)/CPackSourceConfig.cmake

bench:
	@tools/install-packages.sh build run bench
	@$(call build,-DFERRY_BENCH=ON,ferry-bench)
	@$(BUILD)/ferry-bench $(ONLY)

clean:
	rm -rf $(BUILD)
