package verdict

import (
	"cmp"
	"slices"
	"strings"
)

// Event is the part of a test2json event that says something about a verdict.
type Event struct {
	Action, Test string
	Key, Value   string
}

// Collector turns the events of one exercise's test run into specs.
type Collector struct {
	// Unexplained is the message of a spec that has failed outside the harness, as by its own t.Error.
	Unexplained string

	root     test
	byName   map[string]*test
	finished bool
}

// test is a spec, or a test that only groups others.
type test struct {
	Spec
	ended, failed bool
	// children are in the order in which they started, which is that of the source.
	children []*test

	messageDecoder decoder[string]
	caseDecoder    decoder[Case]
}

// Add takes the next event.
func (c *Collector) Add(event Event) {
	known := c.byName[event.Test]
	switch {
	case event.Test == "":
		c.finished = c.finished || event.Action == "pass" || event.Action == "fail"
	case known == nil:
		c.start(event.Test)
	default:
		known.record(event)
	}
}

func (c *Collector) start(name string) {
	if c.byName == nil {
		c.byName = map[string]*test{}
	}
	// A subtest's own name may hold slashes too.
	var parent *test
	for prefix := name; parent == nil && strings.Contains(prefix, "/"); {
		prefix = prefix[:strings.LastIndex(prefix, "/")]
		parent = c.byName[prefix]
	}
	parent = cmp.Or(parent, &c.root)
	c.byName[name] = &test{Spec: Spec{Name: name}}
	parent.children = append(parent.children, c.byName[name])
}

func (t *test) record(event Event) {
	switch {
	case event.Action == "pass", event.Action == "fail", event.Action == "skip":
		t.ended, t.Passed, t.failed = true, event.Action == "pass", event.Action == "fail"
	case event.Action != "attr":
	case event.Key == KindKey:
		t.Kind = Kind(event.Value)
	case event.Key == FaultKey:
		t.Fault = Fault(event.Value)
	case event.Key == MessageKey:
		t.messageDecoder.add(event.Value, &t.Message)
	case event.Key == CaseKey:
		t.caseDecoder.add(event.Value, &t.Case)
	}
}

// Complete reports whether the run reached its end, so that Specs lists them all.
func (c *Collector) Complete() bool {
	for _, t := range c.byName {
		if !t.ended {
			return false
		}
	}
	return c.finished
}

// Specs lists the specs in the order of the source. Of those that share a cause,
// such as a module that does not load, only the first keeps its message.
func (c *Collector) Specs() []Spec {
	specs := c.specsUnder(&c.root)
	explained := map[string]bool{}
	for i, spec := range specs {
		if spec.Fault != Wrong && explained[spec.Message] {
			specs[i].Message, specs[i].Repeated = "", spec.Message
		}
		explained[spec.Message] = true
	}
	return specs
}

func (c *Collector) specsUnder(parent *test) []Spec {
	var specs []Spec
	for _, t := range parent.children {
		hasFailedChild := slices.ContainsFunc(t.children, func(child *test) bool { return child.failed })
		failedItself := t.Fault != "" || (t.failed && !hasFailedChild)
		passedItsOwnCase := t.Passed && t.Case != Case{}
		// A test with subtests is only a group, unless it has a verdict of its own.
		if len(t.children) == 0 || passedItsOwnCase || failedItself {
			spec := t.Spec
			spec.Kind = cmp.Or(spec.Kind, Module)
			if failedItself && spec.Fault == "" {
				spec.Fault, spec.Message = Wrong, c.Unexplained
			}
			specs = append(specs, spec)
		}
		specs = append(specs, c.specsUnder(t)...)
	}
	return specs
}

// HasFailure reports whether any spec has failed so far.
func (c *Collector) HasFailure() bool {
	for _, t := range c.byName {
		if t.failed || t.Fault != "" {
			return true
		}
	}
	return false
}

// FirstFailure gives the first failure in the order of the source, once every
// spec before it has ended.
func (c *Collector) FirstFailure() (Spec, bool) { return firstFailureUnder(&c.root) }

func firstFailureUnder(parent *test) (Spec, bool) {
	for _, t := range parent.children {
		if t.Fault != "" {
			return t.Spec, true
		}
		if spec, found := firstFailureUnder(t); found || !t.ended {
			return spec, found
		}
	}
	return Spec{}, false
}
