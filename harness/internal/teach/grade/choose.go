package grade

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"

	"golang.org/x/text/width"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
)

var (
	// "1-5" and "7" in "1-5, 7"
	listItem = regexp.MustCompile(`[^,、\s]+`)
	// 1-5, or 1〜5 as it is typed in Japanese
	stepRange = regexp.MustCompile(`^(\d+)[-–~〜](\d+)$`)
)

// Choose returns the exercises that a list of numbers, ranges, names and tracks
// stands for, in the kata's order. An empty list means all the steps.
func Choose(checkout kata.Checkout, list string) ([]kata.Exercise, error) {
	all, err := checkout.Exercises()
	if err != nil {
		return nil, err
	}
	list = cmp.Or(list, string(kata.Steps))
	var chosen []kata.Exercise
	for _, item := range listItem.FindAllString(width.Fold.String(list), -1) {
		named, err := expand(checkout, all, item)
		if err != nil || len(named) == 0 {
			return nil, cmp.Or(err, message.GradeBadSteps.Err(strconv.Quote(item)))
		}
		chosen = append(chosen, named...)
	}
	if chosen == nil {
		return nil, message.GradeBadSteps.Err(strconv.Quote(list))
	}
	return slices.DeleteFunc(all, func(exercise kata.Exercise) bool { return !slices.Contains(chosen, exercise) }), nil
}

// expand returns the exercises that one item of the list names.
func expand(checkout kata.Checkout, all []kata.Exercise, item string) ([]kata.Exercise, error) {
	if track := kata.Track(item).Among(all); len(track) > 0 {
		return track, nil
	}
	from, to := item, item
	if ends := stepRange.FindStringSubmatch(item); ends != nil {
		from, to = ends[1], ends[2]
	}
	first, fromErr := checkout.Resolve(from)
	last, toErr := checkout.Resolve(to)
	if err := cmp.Or(fromErr, toErr); err != nil || last.Number() < first.Number() {
		return nil, err
	}
	return all[slices.Index(all, first) : slices.Index(all, last)+1], nil
}
