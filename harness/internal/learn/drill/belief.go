package drill

import "tfkata/harness/internal/message"

// belief is one false belief. Two entries share an id where they are two sides
// of the same belief, each with questions and a refutation of its own.
type belief struct {
	// id is part of the JSON format, and never changes.
	id string
	// refutation names the belief and corrects it, in two or three sentences.
	refutation message.Text
	// draw makes a question on which the belief should lead to a wrong answer.
	// Where it does not, or another belief leads to the same, it is called again.
	draw func(*dice) Question
	// rules holds one rule for each way to act on the belief.
	rules []rule
	// specialCaseOf is the id of a broader belief that makes every mistake that
	// this one makes. That one is asked first, to tell the two apart.
	specialCaseOf string

	// step is that of the belief's topic.
	step int
}

// topic is what the drill asks about one step.
type topic struct {
	step    int
	beliefs []*belief
	// plain makes a question that is aimed at no belief. Most of them must be
	// neither blocked nor unchanged, or the step's beliefs must make up for it.
	plain func(*dice) Question
}

func allTopics() []topic {
	topics := []topic{primitives(), collections(), setsAndTuples(), objects(), optionals(), nullable(), boundary(), contract()}
	for _, t := range topics {
		for _, b := range t.beliefs {
			b.step = t.step
		}
	}
	return topics
}

func beliefsOf(topics []topic) []*belief {
	var beliefs []*belief
	for _, t := range topics {
		beliefs = append(beliefs, t.beliefs...)
	}
	return beliefs
}
