// Package tests holds every test that needs an answer. The answers are in the folders beside it. Without
// solutions/ the kata gives nothing away, and `make test` still passes.
package tests
