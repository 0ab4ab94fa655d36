// Package solutions holds every answer, and every test that needs one. Without
// this folder the kata gives nothing away, and `make test` still passes.
package solutions
