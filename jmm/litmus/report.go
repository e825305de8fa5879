// Package litmus owns the reports of litmus tests, and their formats.
package litmus

import (
	"slices"
	"strings"

	"actorjvm/jmm/explore"
)

// Expect is a test's own verdict on an outcome, in jcstress's words.
type Expect string

// The verdicts.
const (
	Acceptable  Expect = "ACCEPTABLE"
	Interesting Expect = "ACCEPTABLE_INTERESTING"
	Forbidden   Expect = "FORBIDDEN"
)

// Outcome is a result with its verdict.
type Outcome struct {
	explore.Outcome
	Expect      Expect
	Description string
}

// Report is all that a test can do.
type Report struct {
	Test     string
	Outcomes []Outcome
	// Errors are the ways in which an execution ends without a result: an exception, or threads that never end.
	Errors []explore.Outcome
	// Cut names the bound that kept the search from being complete, if any did.
	Cut string
	// Condition is set for a test in herd7's syntax.
	Condition *Condition
}

// Quantifier says of which executions a Condition is meant to hold.
type Quantifier string

// The quantifiers, as herd7 writes them.
const (
	Exists    Quantifier = "exists"
	NotExists Quantifier = "~exists"
	ForAll    Quantifier = "forall"
)

// Condition is the question that a test in herd7's syntax asks, and its answer.
type Condition struct {
	Quantifier Quantifier
	Text       string
	// Holds and Fails count the executions by whether Text is true of them.
	Holds, Fails int64
}

// ErrorPrefix starts the id of an execution that has no result.
const ErrorPrefix = "\x00error: "

// NewReport sorts what a search found into errors and outcomes, which it leaves ungraded.
func NewReport(test string, result explore.Result) *Report {
	r := &Report{Test: test, Cut: result.Cut}
	for _, o := range result.Outcomes {
		if cause, failed := strings.CutPrefix(o.ID, ErrorPrefix); failed {
			o.ID = cause
			r.Errors = append(r.Errors, o)
		} else {
			r.Outcomes = append(r.Outcomes, Outcome{Outcome: o})
		}
	}
	return r
}

// Failed reports whether the test can reach an error or an outcome that it forbids.
func (r *Report) Failed() bool {
	return len(r.Errors) > 0 || slices.ContainsFunc(r.Outcomes, func(o Outcome) bool { return o.Expect == Forbidden })
}

// Explained lists the outcomes and errors that have a witness.
func (r *Report) Explained() []explore.Outcome {
	all := slices.Clone(r.Errors)
	for _, o := range r.Outcomes {
		all = append(all, o.Outcome)
	}
	return slices.DeleteFunc(all, func(o explore.Outcome) bool { return o.Witness == nil })
}
