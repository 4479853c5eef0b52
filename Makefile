# One set of Go flags for the product, its tests and its tools, so that no package compiles twice.
# hack/toolchain sets the same.
export CGO_ENABLED := 0
export GOGC := 400
export GOWORK := off
export GOFLAGS := -buildvcs=false -trimpath -gcflags=all=-dwarf=false

# gRPC's tracing pages use templates, which keep the linker from dropping any method, and so add a fifth to the manager's
# binary and resident memory. hack/toolchain passes the same flags.
PROGRAM_FLAGS := -tags=grpcnotrace -ldflags="-s -w"

# Expands, in a recipe, to the path of a pinned tool, which is built on first use.
tool = "$$(go run ./hack/tool $(1))"

VERSION ?= v0.2.0
IMAGE ?= localhost/capaks-manager:$(VERSION)
BASE_IMAGE ?= $(if $(OFFLINE),scratch,gcr.io/distroless/static:nonroot)
ARCH ?= $(shell go env GOARCH)
PROCS ?= 8
TILT ?= tilt
GOLANGCI_LINT ?= golangci-lint
ACTIONLINT ?= actionlint

.NOTPARALLEL:
.DEFAULT_GOAL := help
.PHONY: help bench bench-plan demo sandbox test test-unit test-e2e test-migrate chaos e2e-kind tilt-up tilt-down build image-binary image image-push release dist test-install test-upgrade test-operator vulncheck generate verify lint lint-action vet

help: ## List the targets.
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "  %-12s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

demo: ## Create, scale, upgrade and delete a cluster on simulated Azure.
	@echo "Compiling the demo (about three minutes on the first run) ..."
	@go run ./test/demo

sandbox: ## Run a management cluster on simulated Azure until interrupted. MANAGER=path, AZURE_SPEED=instant, ASO_SYNC_PERIOD=20s.
	@echo "Compiling the sandbox (about three minutes on the first run) ..."
	@go build -ldflags="-s -w" -o bin/sandbox ./hack/sandbox
	@exec bin/sandbox $(if $(MANAGER),--manager="$(MANAGER)") $(if $(AZURE_SPEED),--azure-speed="$(AZURE_SPEED)") \
		$(if $(ASO_SYNC_PERIOD),--aso-sync-period="$(ASO_SYNC_PERIOD)")

test: test-unit test-e2e ## Run all tests that need no container engine.

test-unit: ## Run the tests outside test/e2e. FOCUS=regexp picks tests by name.
	go test -count=1 -timeout=30m $(if $(FOCUS),-run="$(FOCUS)") $$(go list ./... | grep -v /test/e2e)

test-e2e: ## Run the Ginkgo suite on a sandbox. FOCUS=regexp picks specs, PROCS=n sets how many run at once.
	$(call tool,ginkgo) --procs=$(PROCS) $(if $(FOCUS),--focus="$(FOCUS)" --fail-on-empty) ./test/e2e

test-migrate: ## Migrate from a stand-in for CAPZ, on sandboxes of their own. Needs CAPAKS_REFERENCE_DIR.
	$(call tool,ginkgo) --label-filter=migrate $(if $(FOCUS),--focus="$(FOCUS)" --fail-on-empty) ./test/e2e

# The commit of the previous release, v0.1.0.
FROM ?= 760513d

test-upgrade: ## Upgrade running clusters with clusterctl, from the release built at a commit. FROM=commit.
	CAPAKS_UPGRADE_FROM="$(FROM)" $(call tool,ginkgo) -v --silence-skips --label-filter=clusterctl-upgrade --fail-on-empty ./test/e2e

test-operator: release ## Have cluster-api-operator's code prepare the release, with the manifests in config/operator and config/turtles.
	cd test/operator && CAPAKS_RELEASE="$(CURDIR)/out/infrastructure-aks/$(VERSION)" go test -count=1 .

# EDITS runs only the random plans, and STEPS or SEQUENCE only the random slips, in one process so that their progress shows.
sequences = --procs=1 -v --silence-skips --timeout=24h --focus="$(if $(EDITS),Plans of random edits,Random slips)"

chaos: ## Run the specs that inject faults. SEED=n replays a run's choices; STEPS=n runs only so many random slips, and EDITS=n random plans; FOCUS and PROCS as for test-e2e.
	@export CAPAKS_SEED="$(or $(SEED),$$(date +%s))" CAPAKS_STEPS="$(STEPS)" CAPAKS_EDITS="$(EDITS)" CAPAKS_SEQUENCE="$(SEQUENCE)"; echo "SEED=$$CAPAKS_SEED"; \
	$(call tool,ginkgo) --label-filter=chaos \
		$(if $(STEPS)$(EDITS)$(SEQUENCE),$(sequences),--procs=$(PROCS) --timeout=4h $(if $(FOCUS),--focus="$(FOCUS)" --fail-on-empty)) ./test/e2e

bench: ## Measure the manager on a sandbox. CLUSTERS=n, SCENARIO=create|pools|neighbours|shards|list|rollout, PROFILE=1, MANAGER=path.
	@go build -ldflags="-s -w" -o bin/bench ./test/bench
	@exec bin/bench $(if $(CLUSTERS),--clusters="$(CLUSTERS)") $(if $(SCENARIO),--scenario="$(SCENARIO)") \
		$(if $(PROFILE),--profile) $(if $(MANAGER),--manager="$(MANAGER)")

bench-plan: ## Plan 10,000 clusters, and fail if that takes over 60 s or 1 GiB.
	go test ./cmd/capaks -run='^$$' -bench=LargeFleet -benchtime=1x -timeout=30m

# Expands to the command that manages the kind cluster of that name, with its files in out/kind/<name>.
kind = go run ./hack/kind --name=$(1) --image="$(IMAGE)" --base-image="$(BASE_IMAGE)" --aso-image="$(ASO_IMAGE)" \
	--node-image="$(NODE_IMAGE)" $(if $(AZURE),--azure="$(AZURE)") $(if $(OFFLINE),--offline)

# A failed run keeps its cluster: it has the logs, and may still hold resources in Azure.
e2e-kind: image ## Run the lifecycle specs on kind. AZURE=real, OFFLINE=1, NODE_IMAGE=name:tag.
	$(call kind,capaks-e2e) up
	CAPAKS_CLUSTER_DIR="$(CURDIR)/out/kind/capaks-e2e" $(call tool,ginkgo) -v --timeout=3h --label-filter=lifecycle --fail-on-empty ./test/e2e
	go run ./hack/kind --name=capaks-e2e down

tilt-up: image ## Rebuild and restart the manager on kind at each edit. Takes the variables of e2e-kind.
	$(call kind,capaks) --reuse up
	. out/kind/capaks/env && BASE_IMAGE="$(BASE_IMAGE)" "$(TILT)" up

tilt-down: ## Delete the kind cluster of tilt-up.
	go run ./hack/kind --name=capaks down

# What "capaks version" says: VERSION if it was given, else what Git calls the checkout.
built_version = $(if $(filter file,$(origin VERSION)),$(shell git describe --tags --always --dirty 2>/dev/null),$(VERSION))

build: ## Build the programs into bin/. VERSION=v1.2.3.
	go build $(PROGRAM_FLAGS) -o bin/manager .
	go build $(PROGRAM_FLAGS) -ldflags="-s -w -X main.version=$(built_version) -X main.commit=$(shell git rev-parse HEAD 2>/dev/null)" -o bin/ ./cmd/...

image-binary:
	GOOS=linux GOARCH=$(ARCH) go build $(PROGRAM_FLAGS) -o out/image/$(ARCH)/manager .

image: image-binary ## Build the manager's image. IMAGE=name:tag, BASE_IMAGE=name:tag, ARCH=arm64.
	docker build --file=Dockerfile --platform=linux/$(ARCH) --build-arg=BASE_IMAGE="$(BASE_IMAGE)" --build-arg=TARGETARCH=$(ARCH) --tag="$(IMAGE)" out/image

release_tool = go run ./hack/release --version="$(VERSION)" --image="$(IMAGE)" --aso-image="$(ASO_IMAGE)" \
	--base-image="$(BASE_IMAGE)" --platforms="$(PLATFORMS)"

image-push: ## Build the image for amd64 and arm64, and push it as IMAGE=name:tag. Needs no container engine.
	$(release_tool) push

release: ## Write a clusterctl repository into out/. VERSION=v1.2.3, IMAGE=name:tag, ASO_IMAGE=name:tag.
	$(release_tool)

dist: ## Write all files of a release into out/dist/. The variables of release, BASE_IMAGE=name:tag, PLATFORMS=linux/amd64,darwin/arm64.
	$(release_tool) dist

test-install: ## Install the last commit as users do, from its release files and from Git, and run a cluster's life on each.
	go test -count=1 -timeout=1h -v $(if $(FOCUS),-run="$(FOCUS)") ./test/install -install

vulncheck: ## Fail if the manager or capaks can reach a known vulnerability. Asks Go's database on the internet, or VULNDB=url.
	go run golang.org/x/vuln/cmd/govulncheck@v1.10.0 $(if $(VULNDB),-db="$(VULNDB)") -tags=grpcnotrace . ./cmd/...

generate: ## Generate deep-copy code, CRDs, RBAC and webhook manifests.
	rm -rf out/crd
	go run ./hack/asokinds config/aso/zz_generated.kinds.go
	$(call tool,controller-gen) object crd rbac:roleName=manager-role webhook \
		paths=. paths=./api/... paths=./controllers/... paths=./config/aso \
		output:crd:dir=out/crd output:rbac:dir=config/rbac output:webhook:dir=config/webhook
	rm -f config/crd/bases/*.yaml && mv out/crd/*.yaml config/crd/bases/
	cd config/crd && { echo '# Generated by "make generate".'; echo 'resources:'; LC_ALL=C ls bases/*.yaml | sed 's/^/- /'; } >kustomization.yaml
	go generate ./...

verify: ## Fail on stale generated files, an untidy go.mod or unformatted code. Changes nothing.
	hack/verify.sh

# Each checkout gets a cache of its own. A shared one would give back findings with another checkout's paths, which no exclusion matches.
lint: ## Run golangci-lint, from PATH or from GOLANGCI_LINT=path.
	GOLANGCI_LINT_CACHE="$${XDG_CACHE_HOME:-$$HOME/.cache}/capaks/lint/$$(pwd | cksum | cut -d' ' -f1)" "$(GOLANGCI_LINT)" run --allow-serial-runners ./...

lint-action: ## Check the GitHub Action and the workflows with actionlint, from PATH or from ACTIONLINT=path, and with shellcheck if there is one.
	hack/lint-action.sh "$(ACTIONLINT)"

vet: ## Run go vet.
	go vet ./...
