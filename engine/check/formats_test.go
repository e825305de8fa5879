package check

import (
	"encoding/xml"
	"strings"
	"testing"
)

func TestTheProgramsTextStaysText(t *testing.T) {
	const text = "</pre><script>\"'&\x1b[2J\x00]]>"
	f := &Finding{
		Kind: Exception, Summary: text, Output: text, Replay: text, Story: []Step{{Thread: text, Place: text, Text: text}},
		Threads: []Involved{{Thread: text, Does: text, Place: text, Stack: []string{text}}},
	}
	reports := []*Report{{Target: text, Findings: []*Finding{f}}, {Target: text, Skipped: text}}
	var page, suite strings.Builder
	if err := WriteHTML(&page, reports); err != nil || strings.Contains(page.String(), "<script") || !strings.Contains(page.String(), `class="end">&lt;/pre&gt;`) {
		t.Error(err, page.String())
	}
	var parsed struct {
		Failures []string `xml:"testcase>failure"`
		Skipped  int      `xml:"skipped,attr"`
	}
	if err := WriteXML(&suite, reports); err != nil {
		t.Fatal(err)
	}
	if err := xml.Unmarshal([]byte(suite.String()), &parsed); err != nil || parsed.Skipped != 1 || len(parsed.Failures) != 1 || !strings.Contains(parsed.Failures[0], "<script>") {
		t.Error(err, suite.String())
	}
	for _, r := range reports {
		if strings.ContainsAny(r.Text(), "\x1b\x00") {
			t.Errorf("%q", r.Text())
		}
	}
}

func TestASampleInWhichNoExecutionEndsIsNoPass(t *testing.T) {
	for cut, wantErrors := range map[int64]int{0: 0, 1: 0, 2: 1} {
		var budget Budget
		budget.Executions.Store(2)
		budget.Cut.Store(cut)
		var suite strings.Builder
		if err := WriteXML(&suite, []*Report{budget.Report(nil)}); err != nil {
			t.Fatal(err)
		}
		var parsed struct {
			Count  int      `xml:"errors,attr"`
			Errors []string `xml:"testcase>error"`
		}
		if err := xml.Unmarshal([]byte(suite.String()), &parsed); err != nil || parsed.Count != wantErrors || len(parsed.Errors) != wantErrors {
			t.Error(cut, err, suite.String())
		}
	}
}
