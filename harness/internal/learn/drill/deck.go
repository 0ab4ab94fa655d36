package drill

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
)

const (
	// DefaultCount is the length of a round, unless another is chosen. Questions are dealt in hands of this size.
	DefaultCount = 10
	// A hand opens with this many beliefs at most, and one plain question among them.
	beliefsInAHand = 7
	// In one hand, copying the input is right for usualGuesses questions at most,
	// and so is any one answer. A belief that has no other answer may raise that to mostGuesses.
	usualGuesses, mostGuesses = 2, 3
	// attempts bounds the draws for one question. After half of them, an earlier question may repeat.
	attempts = 100
)

// deck deals questions on its topics.
type deck struct {
	topics []topic
	// beliefs are those of all topics, since a learner may hold any of them.
	beliefs []*belief
	dealt   map[*belief]int
	seen    map[question]bool
}

// hand is questions in the order in which they are asked.
type hand []*card

// allows reports whether a way to guess stays right at most limit times, if c is added.
func (h hand) allows(c *card, limit int) bool {
	isUnchanged := func(c *card) bool { return c.isRight(c.given) }
	alike := 0
	for _, other := range h {
		if c.isRight(other.arrives) || isUnchanged(c) && isUnchanged(other) {
			alike++
		}
	}
	return alike < limit
}

func (h hand) asksAbout(b *belief) bool {
	return slices.ContainsFunc(h, func(c *card) bool { return c.target == b })
}

// deal makes the next hand. It opens with the beliefs that have been asked
// least, and is then filled up: with a plain question, and at random. opening counts the former part.
func (k *deck) deal(d *dice) (h hand, opening int, err error) {
	beliefs := shuffled(d, beliefsOf(k.topics)...)
	slices.SortStableFunc(beliefs, func(a, b *belief) int { return cmp.Compare(k.dealt[a], k.dealt[b]) })
	targets := slices.Concat(beliefs[:min(len(beliefs), beliefsInAHand)], []*belief{nil})
	for _, target := range shuffled(d, targets...) {
		if target == nil {
			h, err = k.add(d, h, nil, usualGuesses)
		} else if !h.asksAbout(target) {
			h, err = k.add(d, h, target, usualGuesses, mostGuesses)
		}
		if err != nil {
			return nil, 0, err
		}
	}
	opening = len(h)
	var target *belief
	for range attempts {
		if len(h) >= DefaultCount {
			return h, opening, nil
		}
		h, err = k.add(d, h, target, usualGuesses)
		if err != nil {
			return nil, 0, err
		}
		target = pick(d, append(beliefs, nil)...)
	}
	return nil, 0, fmt.Errorf("drill: too many questions of step %d are blocked or unchanged", k.topics[0].step)
}

// add appends a question for target, or a plain one for nil, within the first
// of the limits that can be kept. If none can, the hand stays as it is.
func (k *deck) add(d *dice, h hand, target *belief, limits ...int) (hand, error) {
	if broader := k.broaderThan(target); broader != nil && !h.asksAbout(broader) {
		var err error
		h, err = k.add(d, h, broader, limits...)
		if err != nil || !h.asksAbout(broader) {
			return h, err
		}
	}
	for _, limit := range limits {
		c, err := k.draw(d, target, func(c *card) bool { return h.allows(c, limit) })
		if err != nil {
			return nil, err
		}
		if c != nil {
			k.dealt[target]++
			return append(h, c), nil
		}
	}
	return h, nil
}

func (k *deck) broaderThan(b *belief) *belief {
	for _, other := range k.beliefs {
		if b != nil && other.id == b.specialCaseOf {
			return other
		}
	}
	return nil
}

// draw makes a question that exposes target, or a plain one for nil. It gives
// nil if several in turn are not wanted.
func (k *deck) draw(d *dice, target *belief, wanted func(*card) bool) (*card, error) {
	t := pick(d, k.topics...)
	subject, draw := strconv.Itoa(t.step), t.plain
	if target != nil {
		subject, draw = target.id, target.draw
	}
	patience := 8
	for attempt := range attempts {
		q := d.roll(draw)
		if k.seen[q] && attempt < attempts/2 {
			continue
		}
		c, err := q.solve()
		switch {
		case err != nil:
			return nil, fmt.Errorf("drill: %+v: %w", q, err)
		case c.tooLong:
		case !wanted(c):
			patience--
			if patience == 0 {
				return nil, nil
			}
		case target == nil || c.exposes(target, k.beliefs):
			c.question, c.subject, c.target = q, subject, target
			k.seen[q] = true
			return c, nil
		}
	}
	return nil, fmt.Errorf("drill: no question on %s suits its purpose", subject)
}
