// Package queue is a complete Terratest example that needs nothing from the kata.
package queue

import "os"

// Terraform asks its maker's server for a newer version, unless this variable is set. Terratest starts Terraform
// as soon as it is imported, so a test is too late to set it. This file imports only os, and so runs earlier.
func init() { _ = os.Setenv("CHECKPOINT_DISABLE", "1") }
