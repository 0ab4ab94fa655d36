// Package hidepath empties PATH while Terratest initialises. Merely importing
// Terratest runs `terraform -version`: unsupervised, calling home, and at the
// price of one engine start for every step.
//
// Go initialises packages in the order of their paths, each after its imports.
// Terratest needs the standard library's "vendor/..." packages, which sort after
// this one. Importing more here can break that; a test watches for it.
package hidepath

import (
	"os"

	_ "tfkata/harness/internal/judge/supervisor" // goes first, since an engine may need PATH
)

var path = os.Getenv("PATH")

func init() { _ = os.Setenv("PATH", "") } // fails only for a malformed name

// Restore puts PATH back.
func Restore() { _ = os.Setenv("PATH", path) }
