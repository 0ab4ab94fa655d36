package grade

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
)

// 1-5, or 1〜5 as it is typed in Japanese
var stepRange = regexp.MustCompile(`^(\d+)[-–~〜](\d+)$`)

// Choose gives the exercises that a list such as "1-3,5,incidents" names, in
// the kata's order. An empty list means all the steps.
func Choose(checkout kata.Checkout, list string) ([]kata.Exercise, error) {
	steps, err := checkout.Steps()
	if err != nil || len(steps) == 0 {
		return nil, errors.Join(message.GradeNoSteps.Err(), err)
	}
	if list == "" {
		return steps, nil
	}
	all, err := checkout.Exercises()
	if err != nil {
		return nil, err
	}
	chosen := map[kata.Exercise]bool{}
	isSeparator := func(r rune) bool { return r == ',' || r == '、' || unicode.IsSpace(r) }
	for item := range strings.FieldsFuncSeq(width.Fold.String(list), isSeparator) {
		named, err := expand(checkout, all, item)
		if err != nil {
			return nil, err
		}
		if len(named) == 0 {
			return nil, message.GradeBadSteps.Err(strconv.Quote(item))
		}
		for _, exercise := range named {
			chosen[exercise] = true
		}
	}
	if len(chosen) == 0 {
		return nil, message.GradeBadSteps.Err(strconv.Quote(list))
	}
	return slices.DeleteFunc(all, func(exercise kata.Exercise) bool { return !chosen[exercise] }), nil
}

// expand gives the exercises that one item of the list names.
func expand(checkout kata.Checkout, all []kata.Exercise, item string) ([]kata.Exercise, error) {
	if item == "incidents" {
		return checkout.Incidents()
	}
	ends := stepRange.FindStringSubmatch(item)
	if ends == nil {
		exercise, err := checkout.Resolve(item)
		return []kata.Exercise{exercise}, err
	}
	first, err := checkout.Resolve(ends[1])
	if err != nil {
		return nil, err
	}
	last, err := checkout.Resolve(ends[2])
	if err != nil || last.Number() < first.Number() {
		return nil, err
	}
	return all[slices.Index(all, first) : slices.Index(all, last)+1], nil
}
