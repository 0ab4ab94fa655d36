# Nothing here is needed to learn: `go test ./steps/...` and `go tool kata` work without make.

export CHECKPOINT_DISABLE := 1

TESTS := ./harness/...

.PHONY: start help engine test verify fuzz lint starters bench-explain dist

start: engine ## Set up, and show the first task (the default)
	@go tool kata status

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-14s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

engine: ## Fetch OpenTofu, if there is no engine
	@[ -n "$$KATA_ENGINE" ] || command -v terraform >/dev/null || command -v tofu >/dev/null || go tool kata doctor --install

test: engine ## Test the kata itself; green however far you have solved it
	go test -count=1 $(TESTS)

verify: engine ## The slow proofs: the mutants and the engines in KATA_ENGINES
	go test -count=1 -tags verify -run '^TestVerify' -timeout 60m -p 1 -v $(TESTS)

fuzz: ## Search for inputs that break the parsers and the tips, a minute each
	for stage in safehcl judge/allowlist judge/outcome tip; do go test -run '^$$' -fuzz FuzzParse -fuzztime 1m ./harness/internal/$$stage || exit; done

# golangci-lint's shared cache holds other checkouts' paths, and misses nolint comments once one is gone.
lint: ## Run go vet, golangci-lint and terraform fmt
	go vet -tags verify,bench ./...
	cache=$$(mktemp -d) && trap 'rm -rf "$$cache"' EXIT && GOLANGCI_LINT_CACHE=$$cache golangci-lint run
	terraform fmt -check -diff -recursive .

starters: engine ## For authors: record the exercises as the pristine starters, unless they pass
	go run ./harness/cmd/starters

bench-explain: engine ## Measure kata explain
	go test -run '^$$' -bench Explain ./harness/internal/explain

dist: ## Pack the students' copy and the Classroom 50 bundle into dist/
	go run ./harness/cmd/dist dist

# A students' copy has no solutions.
-include solutions/targets.mk
