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
export CGO_CFLAGS ?= -O2
export CGO_CXXFLAGS ?= -O1 -Wno-unknown-warning-option

# Where make install puts Karst, which packages make package builds, and which install make tryout tries.
export PREFIX ?= /usr/local
export DESTDIR
FORMATS ?= deb linux windows
FROM ?= install

# The commit for karst --version, with a plus if the tree has changes. A repository that the source merely lies in does not count.
CHECKOUT := $(shell test -e .git && commit=$$(git rev-parse --verify -q HEAD 2>/dev/null) && \
	echo "$$commit$$(git --no-optional-locks status --porcelain | sed -n '1s/.*/+/p')")
export STAMP := -X karst/internal/version.checkout=$(CHECKOUT)

# Under sudo the build is still the owner's, who has the Go modules and must be able to build again.
AS_OWNER := $(if $(SUDO_USER),$(if $(shell test "$$(id -u)" = 0 && find . -maxdepth 0 -user "$$SUDO_USER"),sudo -H -u "$$SUDO_USER"))

GO := env go
KERNELS := $(wildcard shaders/*.comp shaders/*.vert shaders/*.frag)
NO_GPU := ./world/... ./scene/... ./procgen/... ./tools/... ./sound/... ./vox/... ./shaders/... ./projects/... ./exchange/... ./render/budget/... ./render/look/... ./render/internal/... ./viewport/... \
	./editor/input/... ./internal/... ./packaging/...
# The packages with files for other systems that compile without those systems' C.
PORTED := ./projects/internal/lock ./projects/internal/disk ./internal/atomicfile ./internal/filelock ./app/internal/ram

.PHONY: build manual run test quick compilers checkers lint pages shaders check-shaders ports icons licences install uninstall package tryout try-blender try-cycles try-godot try-slurm clean

build: compilers
	$(GO) build -buildvcs=false -ldflags '$(STAMP)' -o bin/ ./app/karst ./app/karst-cli

manual: compilers
	rm -rf bin/manual
	$(GO) run ./packaging/manual bin/manual

run: build manual
	bin/karst $(WORLD)

# The two slowest packages start first, and lld links the many that have C sooner. `make lint` vets them all.
# The compiler collects less garbage, and the tests as much as Karst does.
test:
	@scripts/setup test
	GOGC=400 $(GO) test -exec 'env -u GOGC' -vet=off -timeout 30m $$(command -v ld.lld >/dev/null && echo -ldflags=-extldflags=-fuse-ld=lld) ./render ./editor ./...

# The tests that need no Vulkan and no display.
quick: compilers
	$(GO) test $(NO_GPU)

compilers:
	@scripts/setup build

# Installs all that .ci/run needs besides the compilers.
checkers:
	@for task in test lint ports tryout gltf schem corpus; do scripts/setup $$task || exit; done

lint:
	@scripts/setup lint
	env golangci-lint run ./...
	$(GO) vet ./...
	CGO_ENABLED=0 GOOS=darwin GOARCH=arm64 $(GO) build $(PORTED)
	CGO_ENABLED=0 GOOS=windows GOARCH=amd64 $(GO) build $(PORTED)

# One package at a time, since several write parts of the same page.
pages: compilers
	$(GO) test -p 1 $$(grep -rl --include='*_test.go' '"karst/internal/doctest"' . | sed 's|/[^/]*$$||' | sort -u) -run 'Page|Manual|Promised|Generated' -update

shaders:
	@scripts/setup shaders
	@scripts/shaders build $(KERNELS)

check-shaders:
	@scripts/shaders check $(KERNELS)

# Translates the shaders to Metal and compiles them for AMD, with no such GPU.
ports:
	@scripts/setup ports
	scripts/ports

icons:
	@scripts/setup icons
	packaging/icons

licences: build
	packaging/licences >bin/LICENCES.txt

install:
	@$(AS_OWNER) $(MAKE) --no-print-directory licences manual
	packaging/install add bin

uninstall:
	packaging/install remove

package:
	@scripts/setup package $(FORMATS)
	packaging/package $(FORMATS)

# Installs Karst in one of the ways that scripts/tryout lists, and does its main job from there.
tryout:
	@scripts/setup tryout $(FROM)
	scripts/tryout $(FROM)

# Each opens an export in another program, and leaves its pictures in dist.
try-blender: build
	@scripts/setup blender
	rm -rf dist/blender && mkdir -p dist/blender
	blender -b --python-exit-code 1 --python scripts/engines/blender.py -- bin/karst-cli dist/blender
	blender -b --python-exit-code 1 --python scripts/engines/blender_passes.py -- bin/karst-cli dist/blender

try-cycles: build
	@scripts/setup blender
	rm -rf dist/cycles && mkdir -p dist/cycles
	blender -b --python-exit-code 1 --python scripts/engines/cycles.py -- bin/karst-cli dist/cycles

try-godot: build
	@scripts/setup godot
	rm -rf dist/godot
	scripts/engines/godot bin/karst-cli dist/godot

# Renders films through a Slurm of its own, which it starts on loopback and stops again.
try-slurm: build
	@scripts/setup slurm
	scripts/try-slurm bin/karst-cli

clean:
	rm -rf bin dist
