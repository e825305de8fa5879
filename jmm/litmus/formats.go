package litmus

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"

	"actorjvm/jmm/explore"
)

// Table is the report in the manner of jcstress.
func (r *Report) Table() string {
	var b strings.Builder
	status := "OK"
	switch {
	case len(r.Errors) > 0:
		status = "ERROR"
	case r.Failed():
		status = "FAILED"
	case r.Cut != "":
		status = "INCOMPLETE"
	}
	fmt.Fprintf(&b, "[%s] %s\n", status, printable(r.Test))
	columns := tabwriter.NewWriter(&b, 0, 0, 2, ' ', tabwriter.AlignRight)
	_, _ = fmt.Fprint(columns, "RESULT\tEXECUTIONS\tMEMORY\tEXPECT\t  DESCRIPTION\n")
	for _, o := range r.Outcomes {
		expect := map[Expect]string{Acceptable: "Acceptable", Interesting: "Interesting", Forbidden: "Forbidden"}[o.Expect]
		row := fmt.Sprintf("%s\t%d\t%s\t%s\t  %s", printable(o.ID), o.Executions, memoryOf(o.Outcome), expect, printable(o.Description))
		_, _ = fmt.Fprintln(columns, strings.TrimRight(row, " "))
	}
	_ = columns.Flush() // a Builder takes everything
	return b.String() + r.Caveats() + "\n"
}

// Caveats has a line for each error, and one if the search was cut short.
func (r *Report) Caveats() string {
	var b strings.Builder
	for _, e := range r.Errors {
		fmt.Fprintf(&b, "  Error (%s): %s\n", memoryOf(e), printable(e.ID))
	}
	if r.Cut != "" {
		fmt.Fprintf(&b, "  The search is incomplete, and there may be other outcomes: %s.\n", r.Cut)
	}
	return b.String()
}

func memoryOf(o explore.Outcome) string {
	if o.Weak {
		return "weak"
	}
	return "sc"
}

// printable keeps a test's own text from acting on the terminal or the layout.
func printable(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return strconv.Quote(text)
	}
	return text
}

// JSONVersion numbers the layout of JSON.
const JSONVersion = 1

// JSON is the report as one line.
func (r *Report) JSON() string {
	type outcome struct {
		ID         string `json:"id"`
		Expect     Expect `json:"expect,omitempty"`
		Weak       bool   `json:"weak"`
		Executions int64  `json:"executions"`
	}
	record := struct {
		Version  int       `json:"version"`
		Test     string    `json:"test"`
		Complete bool      `json:"complete"`
		Cut      string    `json:"cut,omitempty"`
		Outcomes []outcome `json:"outcomes"`
		Errors   []outcome `json:"errors,omitempty"`
	}{Version: JSONVersion, Test: r.Test, Complete: r.Cut == "", Cut: r.Cut, Outcomes: []outcome{}}
	for _, o := range r.Outcomes {
		record.Outcomes = append(record.Outcomes, outcome{o.ID, o.Expect, o.Weak, o.Executions})
	}
	for _, e := range r.Errors {
		record.Errors = append(record.Errors, outcome{e.ID, "", e.Weak, e.Executions})
	}
	line, _ := json.Marshal(record) // strings and numbers always encode
	return string(line) + "\n"
}

// Herd is the report as herd7 prints it. The report must have a Condition.
func (r *Report) Herd() string {
	var b strings.Builder
	c := r.Condition
	kind, positive, negative, ok := "Allowed", c.Holds, c.Fails, c.Holds > 0
	switch c.Quantifier {
	case NotExists:
		kind, positive, negative, ok = "Forbidden", c.Fails, c.Holds, c.Holds == 0
	case ForAll:
		kind, ok = "Required", c.Fails == 0
	}
	fmt.Fprintf(&b, "Test %s %s\nStates %d\n", printable(r.Test), kind, len(r.Outcomes))
	for _, o := range r.Outcomes {
		b.WriteString(o.ID + "\n")
	}
	answer, observation := "No", "Sometimes"
	if ok {
		answer = "Ok"
	}
	if c.Holds == 0 {
		observation = "Never"
	} else if c.Fails == 0 {
		observation = "Always"
	}
	fmt.Fprintf(&b, "%s\nWitnesses\nPositive: %d Negative: %d\nCondition %s (%s)\nObservation %s %s %d %d\n",
		answer, positive, negative, c.Quantifier, c.Text, printable(r.Test), observation, c.Holds, c.Fails)
	return b.String() + r.Caveats() + "\n"
}

// Story tells an outcome's witness step by step.
func Story(test string, o explore.Outcome) string {
	var b strings.Builder
	how := "is sequentially consistent"
	if o.Weak {
		how = "needs weak memory"
	}
	fmt.Fprintf(&b, "One execution of %s that gives %s (it %s):\n", printable(test), printable(o.ID), how)
	columns := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	for i, step := range o.Witness.Steps {
		_, _ = fmt.Fprintf(columns, "%4d\t%s\t%s\t%s%s\n", i+1,
			printable(o.Witness.Threads[step.Thread]), printable(step.Site), printable(step.Text), seen(step, i))
	}
	_ = columns.Flush()
	return b.String() + "\n"
}

func seen(step explore.Step, index int) (text string) {
	switch {
	case !step.Reads:
		return ""
	case step.Source < 0:
		text = ", which sees the initial value"
	case step.Source > index:
		text = fmt.Sprintf(", which sees step %d, committed early", step.Source+1)
	default:
		text = fmt.Sprintf(", which sees step %d", step.Source+1)
	}
	if step.Missed >= 0 {
		text += fmt.Sprintf(" and misses step %d", step.Missed+1)
	}
	return text
}
