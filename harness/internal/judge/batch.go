package judge

import (
	"maps"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/gruntwork-io/terratest/modules/terraform"

	"tfkata/harness/internal/judge/outcome"
	"tfkata/harness/internal/judge/supervisor"
	"tfkata/harness/internal/kata"
)

// The sizes of a batch.
const (
	// Fewer cases than this are not worth a core and a start of their own, on a module without children.
	casesWorthAStart = 14
	// This many stay far below the supervisor's limits on one run.
	maxBatchCases = 64
)

// queue gathers the cases of specs that run side by side. The first to arrive
// waits until no more come, and then sends them all off.
type queue[C batchedCase | Experiment] struct {
	mutex   sync.Mutex
	waiting []ticket[C]
}

type ticket[C batchedCase | Experiment] struct {
	asked  C
	answer chan *outcome.Outcome
}

// ask gives the outcome of one case, or nil where the caller must apply it alone.
// runBatch answers cases in the same way, and in their order. A case costs as much as the modules that it runs.
func (q *queue[C]) ask(asked C, modules int, runBatch func([]C) []*outcome.Outcome) *outcome.Outcome {
	answer := make(chan *outcome.Outcome, 1)
	q.mutex.Lock()
	q.waiting = append(q.waiting, ticket[C]{asked, answer})
	isFirst := len(q.waiting) == 1
	q.mutex.Unlock()

	if isFirst {
		for _, batch := range spread(q.takeWhenQuiet(), modules) {
			go answerAll(batch, runBatch)
		}
	}
	return <-answer
}

// takeWhenQuiet empties the queue once it has not grown for 20 ms. It counts short naps instead of
// reading the clock, so that time in which a busy machine did not run the specs does not pass for quiet.
func (q *queue[C]) takeWhenQuiet() []ticket[C] {
	const nap, quietNaps = 2 * time.Millisecond, 10
	q.mutex.Lock()
	defer q.mutex.Unlock()
	for quiet := 0; quiet < quietNaps; quiet++ {
		before := len(q.waiting)
		q.mutex.Unlock()
		time.Sleep(nap)
		q.mutex.Lock()
		if len(q.waiting) > before {
			quiet = 0
		}
	}
	tickets := q.waiting
	q.waiting = nil
	return tickets
}

func answerAll[C batchedCase | Experiment](batch []ticket[C], runBatch func([]C) []*outcome.Outcome) {
	if len(batch) == 1 {
		batch[0].answer <- nil // an apply is simpler, and no slower
		return
	}
	cases := make([]C, len(batch))
	for i, ticket := range batch {
		cases[i] = ticket.asked
	}
	for i, answer := range runBatch(cases) {
		batch[i].answer <- answer
	}
}

// spread deals tickets out to as many batches as are worth a start, so that each gets a like share of the slow ones.
func spread[C batchedCase | Experiment](tickets []ticket[C], modules int) [][]ticket[C] {
	worthwhile := min(runtime.GOMAXPROCS(0), len(tickets)*modules/casesWorthAStart)
	needed := (len(tickets) + maxBatchCases - 1) / maxBatchCases
	batches := make([][]ticket[C], max(worthwhile, needed))
	for i, ticket := range tickets {
		batches[i%len(batches)] = append(batches[i%len(batches)], ticket)
	}
	return batches
}

// batchedCase is a case that waits for a batch.
type batchedCase struct {
	// input is the text of a var file, which is also a valid variables block.
	input string
	// probed lists the addresses of the variables whose values are wanted.
	probed []string
}

// runTests starts the engine once on inputs for the module in dir, a folder among files. It gives the
// outcome of each, or nil where there is no clear one, and reports a run that was stopped at a limit.
func (s *Session) runTests(files kata.Files, dir string, inputs []string) (outcomes []*outcome.Outcome, stopped bool) {
	maps.Copy(files, outcome.BatchFiles(dir, inputs))
	var printed Printed
	_ = s.withScratch(files, dir, func(options *terraform.Options) error { // a failure leaves every case open
		s.OnACore(func() { printed = Start(noSpec{}, options, outcome.BatchCommand...) })
		return nil
	})
	return outcome.ParseBatch(printed.Stdout, len(inputs)), supervisor.Stopped(printed.Stderr)
}

// runBatch answers cases of the learner's module. Whatever goes wrong here only
// leaves cases open: their own applies will meet it again, if it lasts.
func (m *Module) runBatch(cases []batchedCase) []*outcome.Outcome {
	var inputs, probed []string
	for _, c := range cases {
		inputs, probed = append(inputs, c.input), append(probed, c.probed...)
	}
	files := m.probeFiles(probed)
	maps.Copy(files, m.Files)
	outcomes, stopped := m.session.runTests(files, m.Dir, inputs)
	if stopped {
		m.outgrowsBatches.Store(true)
		return outcomes
	}
	isAccepted := func(result *outcome.Outcome) bool { return result != nil && len(result.Errors) == 0 }
	if slices.ContainsFunc(outcomes, isAccepted) {
		m.loads.Store(true)
	}
	// Unlike apply, the test command may reject an input before it has looked at the module.
	if m.RequireLoad() != nil {
		clear(outcomes)
	}
	return outcomes
}
