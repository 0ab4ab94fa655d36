# The part of the Makefile that needs the answers.

# These take longest, so they start first.
TESTS := ./solutions/... $(TESTS)

.PHONY: bench bench-grade

bench: engine ## Measure the specs and watch against the floor and textbook Terratest
	go test -tags bench -run '^$$' -bench 'Curriculum|Briefs' -benchtime 1x -timeout 60m -v ./solutions/tests

bench-grade: engine ## Measure kata grade on classes of 20 and 200, up to 1,600 distinct answers
	go test -run '^$$' -bench Grade -benchtime 1x -timeout 120m ./solutions/tests
