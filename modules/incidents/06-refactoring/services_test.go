package services

import (
	"fmt"
	"testing"

	"tfkata/harness"
)

const (
	portRule  = "Every port must be from 1024 to 65535."
	ownerRule = "Every service needs an owner."
)

var (
	staging    = harness.Call{VarFiles: []string{"callers/staging.tfvars"}}
	production = harness.Call{VarFiles: []string{"callers/production.tfvars"}}
)

func TestCartIsSmallAgain(t *testing.T) {
	t.Parallel()
	harness.Plans(t, staging,
		service(harness.Create, "cart", "checkout", "small", `[8080]`),
		service(harness.Create, "reports", "finance", "large", `[8443, 9100]`))
}

func TestProductionGetsTheRulesMessage(t *testing.T) {
	t.Parallel()
	harness.BlocksWith(t, production, portRule)
}

func TestAServiceThatChoosesNothingGetsWhatIsPromised(t *testing.T) {
	t.Parallel()
	harness.Plans(t, inventory(`web = { owner = "shop" }, mail = { owner = "it", size = null, ports = null }`),
		service(harness.Create, "web", "shop", "small", `[8080]`),
		service(harness.Create, "mail", "it", "small", `[8080]`))
}

func TestALaterChoiceReachesTheService(t *testing.T) {
	t.Parallel()
	const ports = `[1024, 9200, 65535]`
	before := inventory(`web = { owner = "shop", size = "large", ports = [8080] }`)
	after := inventory(`web = { owner = "it", size = "medium", ports = ` + ports + ` }`)
	harness.Plans(t, after.After(before), service(harness.Change, "web", "it", "medium", ports))
}

func TestABadEntryGetsItsRulesMessage(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name, entry string
		rules       []string
	}{
		{"empty owner", `{ owner = null, ports = [8080] }`, []string{ownerRule}},
		{"empty service", `null`, []string{ownerRule, portRule}},
		{"nameless owner", `{ owner = "", ports = [8080] }`, []string{ownerRule}},
		{"low port", `{ owner = "shop", ports = [8080, 1023] }`, []string{portRule}},
		{"high port", `{ owner = "shop", ports = [65536] }`, []string{portRule}},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			harness.BlocksWith(t, inventory("web = "+c.entry), c.rules...)
		})
	}
}

func TestAnyOtherBadPortGetsItsRulesMessage(t *testing.T) {
	t.Parallel()
	random := harness.RandomForAnswer(t)
	for _, port := range []int{1 + random.IntN(1022), 65537 + random.IntN(900_000)} {
		harness.BlocksWith(t, inventory(fmt.Sprintf(`web = { owner = "shop", ports = [%d] }`, port)), portRule)
	}
}

func TestWrongKindsAreStillRefused(t *testing.T) {
	t.Parallel()
	harness.RefusesWrongKinds(t, `services = { web = { owner = "shop", size = "large", ports = [8080] } }`)
}

func inventory(entries string) harness.Call {
	return harness.Call{Vars: "services = { " + entries + " }"}
}

func service(action func(string) harness.Planned, name, owner, size, ports string) harness.Planned {
	return action(fmt.Sprintf(`
		name  = %q
		owner = %q
		size  = %q
		ports = %s`, name, owner, size, ports))
}
