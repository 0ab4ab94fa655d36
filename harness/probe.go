package harness

import (
	"crypto/rand"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"tfkata/harness/internal/judge/allowlist"
	"tfkata/harness/internal/kata"
)

// addProbe gives the scratch copy an output of our own that shows what the
// variables really hold, since a repair made in an output is not the variable's.
// The output is an object keyed by address. Its name, which addProbe returns,
// cannot be guessed, or an override file could replace it.
func (c *testCase) addProbe(addresses []string) string {
	name := "probe_" + rand.Text()
	members := map[string][]string{c.module.Dir: nil}
	for _, address := range addresses {
		c.requireVariable(c.module, address)
		reference := address
		if call, variable := allowlist.SplitAddress(address); call != "" {
			child := c.module.Root().Calls[call].Dir
			members[child] = append(members[child], fmt.Sprintf("%q = var.%s", address, variable))
			reference = fmt.Sprintf("module.%s.%s[%q]", call, name, address)
		}
		members[c.module.Dir] = append(members[c.module.Dir], fmt.Sprintf("%q = %s", address, reference))
	}
	files := kata.Files{}
	for dir, lines := range members {
		files[path.Join(dir, name+".tf")] = fmt.Appendf(nil, "output %q {\n  value = { %s }\n}\n", name, strings.Join(lines, ", "))
	}
	c.stopOnDiskError(files.Write(filepath.Join(c.options.TerraformDir, "..", "..")))
	return name
}
