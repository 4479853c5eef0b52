# One set of Go flags for the product, its tests and its tools, so that no package compiles twice.
# hack/toolchain sets the same.
export CGO_ENABLED := 0
export GOGC := 400
export GOFLAGS := -buildvcs=false -trimpath -gcflags=all=-dwarf=false

# Expands, in a recipe, to the path of a pinned tool, which is built on first use.
tool = "$$(go run ./hack/tool $(1))"

PROCS ?= 8

.DEFAULT_GOAL := help
.PHONY: help demo sandbox test test-unit test-e2e build release generate verify lint

help: ## List the targets.
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "  %-10s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

demo: ## Create, scale, upgrade and delete a cluster on simulated Azure.
	@go run ./test/demo

sandbox: ## Run a management cluster on simulated Azure until interrupted. MANAGER=path, AZURE_SPEED=instant.
	@go build -o bin/sandbox ./hack/sandbox
	@exec bin/sandbox $(if $(MANAGER),--manager="$(MANAGER)") $(if $(AZURE_SPEED),--azure-speed="$(AZURE_SPEED)")

test: test-unit test-e2e ## Run all tests that need no container engine.

test-unit: ## Run the tests outside test/e2e. FOCUS=regexp picks tests by name.
	go test -timeout=30m $(if $(FOCUS),-run="$(FOCUS)") $$(go list ./... | grep -v /test/e2e)

test-e2e: ## Run the Ginkgo suite on a sandbox. FOCUS=regexp picks specs, PROCS=n sets how many run at once.
	$(call tool,ginkgo) --procs=$(PROCS) $(if $(FOCUS),--focus="$(FOCUS)" --fail-on-empty) ./test/e2e

build: ## Build the programs into bin/.
	go build -o bin/manager .
	$(if $(wildcard cmd),go build -o bin/ ./cmd/...)

release: ## Write a clusterctl repository into out/. VERSION=v1.2.3, IMAGE=name:tag, ASO_IMAGE=name:tag.
	go run ./hack/release $(if $(VERSION),--version="$(VERSION)") $(if $(IMAGE),--image="$(IMAGE)") $(if $(ASO_IMAGE),--aso-image="$(ASO_IMAGE)")

generate: ## Generate deep-copy code, CRDs, RBAC and webhook manifests.
	rm -f config/crd/bases/*.yaml
	$(call tool,controller-gen) object crd rbac:roleName=manager-role webhook \
		$(if $(wildcard main.go),paths=.) $(foreach folder,$(wildcard api controllers),paths=./$(folder)/...) \
		output:crd:dir=config/crd/bases output:rbac:dir=config/rbac output:webhook:dir=config/webhook
	go generate ./...

verify: ## Fail on stale generated files, an untidy go.mod or unformatted code. Changes nothing.
	hack/verify.sh

lint: ## Run golangci-lint, which must be on PATH.
	golangci-lint run ./...
