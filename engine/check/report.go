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
	// Cut counts the executions, among those, that reached the bound on actions.
	Cut int64 `json:"cut"`
	// Exhaustive says that these were all that the model allows. If that was asked for, and nothing was found, Incomplete says why not.
	Exhaustive bool       `json:"exhaustive"`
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
	if len(r.Findings) > 0 {
		return fmt.Sprintf("%s: found in %s.", r.Target, explored)
	}
	if proof := r.proof(explored); proof != "" {
		return proof
	}
	if r.Cut == r.Executions {
		return fmt.Sprintf("%s: never ran to its end. In %s it was cut for its length each time, and nothing was found up to there. "+
			"Give it less work, or look for a loop that never ends.", r.Target, explored)
	}
	text := fmt.Sprintf("%s: nothing found in %s. That is a sample, and no proof.", r.Target, explored)
	if r.Cut > 0 {
		text += fmt.Sprintf(" %d of them were too long, and were not run to their end.", r.Cut)
	}
	return text
}

// proof is what an exhaustive search that has found nothing has shown, or empty after any other.
func (r *Report) proof(explored string) string {
	switch {
	case r.Exhaustive:
		return fmt.Sprintf("%s: proved. Nothing goes wrong in %s, and the model allows no other.", r.Target, explored)
	case r.Incomplete != "":
		return fmt.Sprintf("%s: nothing found in %s. That is no proof: %s.", r.Target, explored, r.Incomplete)
	}
	return ""
}
