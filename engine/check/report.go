package check

import (
	"fmt"
	"strings"
)

// ReportVersion numbers the layout of a Report's JSON.
const ReportVersion = 1

// Report is the result of a check.
type Report struct {
	Version    int    `json:"version"`
	Target     string `json:"target"`
	Executions int64  `json:"executions"`
	// Cut counts the executions, among those, that were too long to be run to their end.
	Cut int64 `json:"cut"`
	// Exhaustive says that these were all that the model allows.
	Exhaustive bool `json:"exhaustive"`
	// Incomplete says why finding nothing is no pass: a proof was asked for and there is none, or no execution has ended.
	Incomplete string     `json:"incomplete,omitempty"`
	Seconds    float64    `json:"seconds"`
	Findings   []*Finding `json:"findings"`
	// Skipped is why JUnit did not run the test, if it did not.
	Skipped string `json:"skipped,omitempty"`
}

// Verdict says how much was explored.
func (r *Report) Verdict() string {
	if r.Skipped != "" {
		return fmt.Sprintf("%s: skipped: %s.", r.Target, strings.TrimSuffix(r.Skipped, "."))
	}
	explored := fmt.Sprintf("%d executions (%.1f s)", r.Executions, r.Seconds)
	if r.Executions == 1 {
		explored = strings.Replace(explored, "executions", "execution", 1)
	}
	switch {
	case len(r.Findings) > 0:
		return fmt.Sprintf("%s: found in %s.", r.Target, explored)
	case r.Exhaustive:
		return fmt.Sprintf("%s: proved. Nothing goes wrong in %s, and the model allows no other.", r.Target, explored)
	case r.Incomplete != "" && r.Cut > 0 && r.Cut == r.Executions:
		return fmt.Sprintf("%s: never ran to its end in %s. That is no proof: %s.", r.Target, explored, r.Incomplete)
	case r.Incomplete != "":
		return fmt.Sprintf("%s: nothing found in %s. That is no proof: %s.", r.Target, explored, r.Incomplete)
	}
	text := fmt.Sprintf("%s: nothing found in %s. That is a sample, and no proof.", r.Target, explored)
	if r.Cut > 0 {
		text += fmt.Sprintf(" %d of them were too long, and were not run to their end.", r.Cut)
	}
	return text
}
