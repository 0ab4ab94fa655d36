# Nothing here is needed to learn: `go test ./steps/...` and `go tool kata` work without make.

export CHECKPOINT_DISABLE := 1

TESTS := ./harness/...

.PHONY: start reading help engine test lint starters dist
.NOTPARALLEL:

start: reading engine ## Set up, and show the first task (the default)
	@go tool kata status

# This speaks before there is a program, so it chooses the language itself, as message.Japanese does.
# Only the specs know how far a learner has got, but a step with an open prediction is surely unsolved.
# With GOPROXY=off, `go list` fails at once where it would have to download.
reading:
	@case "$${KATA_LANG:-$${LC_ALL:-$${LC_MESSAGES:-$$LANG}}}" in \
	[Jj][Aa]*) page=README.ja.md \
	  meanwhile='準備の間に %s を読んでください（todo が残っている最初のステップ）。\n' \
	  slow='コンパイルします。初回は 1 分ほどかかります。' ;; \
	*) page=README.md \
	  meanwhile='While this gets ready, read %s (the first step with a todo).\n' \
	  slow='Compiling. The first time takes about a minute.' ;; \
	esac; \
	open=$$(cd "$${KATA_TREE:-.}" 2>/dev/null && grep -ls '^[^#]*= *todo' steps/*/predictions.hcl | head -n 1); \
	[ -z "$$open" ] || printf "$$meanwhile" "$${open%/*}/$$page"; \
	[ "$$(GOPROXY=off go list -f '{{.Stale}}' ./harness/internal/learn/watch 2>/dev/null)" = false ] || echo "$$slow"

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-14s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

engine: ## Fetch OpenTofu, if there is no engine
	@[ -n "$$KATA_ENGINE" ] || command -v terraform >/dev/null || command -v tofu >/dev/null || go tool kata doctor --install

test: engine ## Test the kata itself; green however far you have solved it
	go test -count=1 -timeout 30m $(TESTS)

# golangci-lint's shared cache holds other checkouts' paths, and misses nolint comments once one is gone.
lint: ## Run go vet, golangci-lint and terraform fmt
	go vet -tags verify,bench ./...
	cache=$$(mktemp -d) && trap 'rm -rf "$$cache"' EXIT && GOLANGCI_LINT_CACHE=$$cache golangci-lint run
	terraform fmt -check -diff -recursive .

starters: $(if $(EXERCISE),engine) ## For authors: list what differs from its starter, or record EXERCISE=NAME
	go run ./harness/cmd/starters $(EXERCISE)

dist: ## Pack the students' copy and the Classroom 50 bundle into dist/
	go run ./harness/cmd/dist dist

# A students' copy has neither the harness's tests nor the solutions.
ifneq ($(wildcard harness/targets.mk),)
include harness/targets.mk
else
TESTS := ./harness/soundness
endif
-include solutions/targets.mk
