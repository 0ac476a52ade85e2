# Needs Go, Node and a C compiler. Every target does the rest of its own set-up.

PLATFORM := $(shell go env GOOS)/$(shell go env GOARCH)
BINARY   := bin/backstory$(shell go env GOEXE)

# Where ONNX Runtime has no build (Intel Macs), embeddings run in pure Go.
ORT_PLATFORMS := linux/amd64 linux/arm64 darwin/arm64 windows/amd64 windows/arm64
TAGS          := $(if $(filter $(PLATFORM),$(ORT_PLATFORMS)),-tags ORT)

# The same flags for every build, those that tests start included, so that each package compiles once.
GO := GOFLAGS="$(strip $(filter-out -trimpath,$(shell go env GOFLAGS)) -trimpath)" go

GO_MODULES   = . $(patsubst %/go.mod,%,$(shell find internal -name go.mod))
NODE_MODULES := extension/node_modules/.package-lock.json
FETCH        := $(GO) run $(TAGS) ./internal/tools/fetch >/dev/null

GOLANGCI_VERSION := 2.15.0
GOLANGCI_CACHE   := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/backstory/golangci-lint-$(GOLANGCI_VERSION)
GOLANGCI          = $(shell for tool in golangci-lint "$$(go env GOPATH)/bin/golangci-lint" "$(GOLANGCI_CACHE)/golangci-lint"; do \
	"$$tool" version 2>/dev/null | grep -qF ' $(GOLANGCI_VERSION) ' && break; done; echo "$$tool")

.DEFAULT_GOAL := help
.PHONY: help build host extension fetch fetch-all demo eval bench screenshots crash soak race install dist test test-go test-extension
.PHONY: lint lint-go lint-extension vet-platforms protocol train clean

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-16s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

build: host fetch extension ## Build bin/backstory and extension/dist, and fetch the runtime and the model

host: ## Build bin/backstory alone
	$(GO) build $(TAGS) -o $(BINARY) ./host

extension: $(NODE_MODULES) ## Build extension/dist alone
	cd extension && npm run --silent build

fetch:
	$(FETCH)

fetch-all:
	$(FETCH) -all

$(NODE_MODULES): extension/package-lock.json
	cd extension && npm ci --no-audit --no-fund
	@touch $@

demo: build ## Enrich sample prompts in a throwaway library
	$(GO) run $(TAGS) ./internal/tools/demo $(BINARY)

EVAL ?= testdata/eval

eval: host fetch ## Score the host on the sets in EVAL=folder, or on those named in SETS
	$(GO) run $(TAGS) ./internal/tools/eval $(BINARY) "$(EVAL)" $(SETS)

bench: host fetch ## Time the host beside its peers, in every stage or those named in STAGES
	$(GO) run $(TAGS) -exec "taskset -c 0,1" ./internal/tools/bench $(BINARY) $(STAGES)

screenshots: build ## Take the README's picture from the real product
	@CHROMIUM="$$(sh .ci/chromium)" && export CHROMIUM && cd extension && BACKSTORY_SHOTS=../docs npx playwright test readme

crash: fetch ## Kill the daemon 1,000 times, and check the library after each
	$(GO) test $(TAGS) ./host -v -timeout 2h -run KillsAtRandom -kills 1000

soak: fetch ## Send 50,000 mixed requests from 8 clients, and watch memory and open files
	$(GO) test $(TAGS) ./host -v -timeout 1h -run Soak -soak 50000

race: fetch-all ## Run the Go tests under the race detector
	$(GO) test $(TAGS) -race -timeout 1h ./...

# A failed download does not stop an install: keyword search works without it.
install: host extension ## Install for this user and register with every browser found
	-$(FETCH)
	$(BINARY) install

dist: build ## Pack the release archive and the Web Store zip into dist/
	$(GO) run $(TAGS) ./internal/tools/dist $(BINARY)

test: test-go test-extension ## Run every test, the browser's included

test-go: fetch-all ## Run the Go tests, with both models
	@for module in $(GO_MODULES); do (cd $$module && $(GO) test $(TAGS) ./...) || exit; done

test-extension: build ## Run the extension's tests, in Chromium against the real host
	@CHROMIUM="$$(sh .ci/chromium)" && export CHROMIUM && cd extension && npm test

lint: lint-go vet-platforms lint-extension ## Run the linters and type checks

lint-go:
	@command -v "$(GOLANGCI)" >/dev/null || GOBIN="$(GOLANGCI_CACHE)" \
		go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(GOLANGCI_VERSION)
	@for module in $(GO_MODULES); do (cd $$module && "$(GOLANGCI)" run --allow-serial-runners ./...) || exit; done

# With MinGW, Windows is checked as it is released, with ONNX Runtime. Otherwise its C parts are left out.
MINGW       := x86_64-w64-mingw32-gcc-posix
WINDOWS_CGO  = $(if $(shell command -v $(MINGW)),CGO_ENABLED=1 CC=$(MINGW),CGO_ENABLED=0)

vet-platforms:
	CGO_ENABLED=0 GOOS=darwin GOARCH=amd64 go vet ./...
	$(WINDOWS_CGO) GOOS=windows GOARCH=amd64 go vet -tags ORT ./...
	CGO_ENABLED=0 GOOS=darwin GOARCH=arm64 go vet ./internal/vector

lint-extension: $(NODE_MODULES)
	cd extension && npm run --silent lint && npm run --silent typecheck

protocol: ## Regenerate the extension's protocol types from Go's
	$(GO) run $(TAGS) ./internal/tools/protocol > extension/src/protocol/generated.ts.new || \
		{ rm extension/src/protocol/generated.ts.new; exit 1; }
	mv extension/src/protocol/generated.ts.new extension/src/protocol/generated.ts

train: fetch ## Retrain the planner's weights from its examples
	$(GO) run $(TAGS) ./internal/tools/train

clean: ## Remove what the build made, but not the cache of downloads
	rm -rf bin dist extension/dist extension/test-results extension/node_modules
