# The part of the Makefile that needs the harness's tests.

.PHONY: verify verify-full fuzz bench-explain

VERIFY = go test -count=1 -tags verify -run '^TestVerify' -v

verify: engine ## The slow proofs on the engines in KATA_ENGINES, the dearest as a sample
	$(VERIFY) -timeout 60m $(TESTS)

verify-full: engine ## The same proofs on their whole matrix
	KATA_VERIFY=full $(VERIFY) -timeout 120m $(TESTS)

fuzz: ## Search for inputs that break the parsers and the tips, a minute each
	for dir in $$(grep -rl --include='*_test.go' '^func FuzzParse' harness | xargs -n 1 dirname); do \
	  go test -run '^$$' -fuzz FuzzParse -fuzztime 1m ./$$dir || exit; \
	done

bench-explain: engine ## Measure kata explain
	go test -run '^$$' -bench Explain ./harness/internal/explain
