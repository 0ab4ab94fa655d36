package judge

import (
	"runtime"
	"runtime/metrics"
	"sync"
	"sync/atomic"
	"time"

	"tfkata/harness/internal/judge/outcome"
)

// The sizes of a batch.
const (
	// Starting the engine costs as much as this many cases, so fewer are not worth a core of their own.
	casesWorthAStart = 14
	// This many stay far below the supervisor's limits on one run.
	maxBatchCases = 64
)

// queue gathers the cases of specs that run side by side. The first to arrive
// waits until no other spec is on its way, and then sends them all off.
type queue[C batchedCase | Question] struct {
	mutex   sync.Mutex
	waiting []ticket[C]
}

type ticket[C batchedCase | Question] struct {
	asked  C
	answer chan *outcome.Outcome
}

// ask gives the outcome of one case, or nil where the caller must apply it alone.
// runBatch answers cases in the same way, and in their order.
func (q *queue[C]) ask(asked C, runBatch func([]C) []*outcome.Outcome) *outcome.Outcome {
	answer := make(chan *outcome.Outcome, 1)
	q.mutex.Lock()
	q.waiting = append(q.waiting, ticket[C]{asked, answer})
	isFirst := len(q.waiting) == 1
	q.mutex.Unlock()

	defer waiting()()
	if isFirst {
		awaitOtherSpecs()
		q.mutex.Lock()
		tickets := q.waiting
		q.waiting = nil
		q.mutex.Unlock()
		for _, batch := range spread(tickets, runtime.GOMAXPROCS(0)) {
			go answerAll(batch, runBatch)
		}
	}
	return <-answer
}

func answerAll[C batchedCase | Question](batch []ticket[C], runBatch func([]C) []*outcome.Outcome) {
	if len(batch) == 1 {
		batch[0].answer <- nil // an apply is simpler, and no slower
		return
	}
	cases := make([]C, len(batch))
	for i, ticket := range batch {
		cases[i] = ticket.asked
	}
	defer Preparing()()
	for i, answer := range runBatch(cases) {
		batch[i].answer <- answer
	}
}

// spread deals tickets out to as many batches as are worth a start, so that each gets a like share of the slow ones.
func spread[C batchedCase | Question](tickets []ticket[C], cores int) [][]ticket[C] {
	batches := make([][]ticket[C], max(min(cores, len(tickets)/casesWorthAStart), (len(tickets)+maxBatchCases-1)/maxBatchCases))
	for i, ticket := range tickets {
		batches[i%len(batches)] = append(batches[i%len(batches)], ticket)
	}
	return batches
}

// preparing counts the specs that are inside the harness, and not waiting for an engine.
var preparing atomic.Int32

// Preparing holds the next batch back until done is called. A spec calls it
// whenever it enters the harness, since it may be about to add a case.
func Preparing() (done func()) {
	preparing.Add(1)
	return func() { preparing.Add(-1) }
}

// waiting lifts [Preparing] until done is called.
func waiting() (done func()) {
	preparing.Add(-1)
	return func() { preparing.Add(1) }
}

// awaitOtherSpecs returns once no other goroutine could be about to add a case:
// none is preparing one, and Go's scheduler has none to run. It therefore returns
// at once for a spec that runs alone.
func awaitOtherSpecs() {
	// A spec's own goroutine that never rests must not hold everyone up.
	const patience = time.Second
	samples := []metrics.Sample{{Name: "/sched/goroutines/running:goroutines"}, {Name: "/sched/goroutines/runnable:goroutines"}}
	for started := time.Now(); time.Since(started) < patience; time.Sleep(500 * time.Microsecond) {
		metrics.Read(samples)
		if samples[0].Value.Uint64()+samples[1].Value.Uint64() <= 1 && preparing.Load() <= 0 {
			return
		}
	}
}
