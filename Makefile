# `make run` and `make test` set up a fresh Debian or Ubuntu machine by themselves.

# Go may be one that scripts/setup fetched.
export PATH := $(CURDIR)/.tools/go/bin:$(CURDIR)/.tools/bin:$(PATH):/usr/local/go/bin

# Dear ImGui's bindings compile in half a minute with clang, and in five with gcc.
# Every go command gets the same settings, or each would compile them again.
ifeq ($(origin CC),default)
CC := clang
CXX := clang++
endif
export CC CXX
export CGO_CXXFLAGS ?= -O2 -g -Wno-unknown-warning-option

GO := env go
KERNELS := $(wildcard shaders/*.comp shaders/*.vert shaders/*.frag)
NO_GPU := ./world/... ./procgen/... ./tools/... ./vox/... ./projects/... ./render/budget/... ./render/look/... ./render/internal/... ./viewport/... \
	./editor/input/... ./editor/internal/plan/... $(filter-out ./internal/offline,$(wildcard ./internal/*))

.PHONY: build run test quick lint shaders check-shaders clean

build:
	@scripts/setup build
	$(GO) build -o bin/ ./app/karst ./app/karst-cli

run: build
	bin/karst $(WORLD)

# The two slowest packages start first.
test:
	@scripts/setup test
	$(GO) test -timeout 30m ./render ./editor ./...

# The tests that need no Vulkan and no display.
quick:
	@scripts/setup build
	$(GO) test $(NO_GPU)

lint:
	@scripts/setup lint
	env golangci-lint run ./...
	$(GO) vet ./...

shaders:
	@scripts/setup shaders
	@scripts/shaders build $(KERNELS)

check-shaders:
	@scripts/shaders check $(KERNELS)

clean:
	rm -rf bin dist
