package judge

import (
	"crypto/rand"
	"fmt"
	"path"
	"slices"
	"strings"

	"tfkata/harness/internal/judge/allowlist"
	"tfkata/harness/internal/kata"
)

// probeName is the name of an output of our own, and of its file. If it could be
// guessed, an override file could replace the output.
var probeName = "probe_" + rand.Text()

// probeFiles adds an output that shows what the variables at these addresses really
// hold, since a repair made in an output is not the variable's. The output is an
// object keyed by address.
func (m *Module) probeFiles(addresses []string) kata.Files {
	members := map[string][]string{m.Dir: nil}
	for _, address := range slices.Compact(slices.Sorted(slices.Values(addresses))) {
		reference := address
		if call, variable := allowlist.SplitAddress(address); call != "" {
			child := m.Root().Calls[call].Dir
			members[child] = append(members[child], fmt.Sprintf("%q = var.%s", address, variable))
			reference = fmt.Sprintf("module.%s.%s[%q]", call, probeName, address)
		}
		members[m.Dir] = append(members[m.Dir], fmt.Sprintf("%q = %s", address, reference))
	}
	files := kata.Files{}
	for dir, lines := range members {
		output := fmt.Appendf(nil, "output %q {\n  value = { %s }\n}\n", probeName, strings.Join(lines, ", "))
		files[path.Join(dir, probeName+".tf")] = output
	}
	return files
}
