package check

import (
	_ "embed" // for the page
	"encoding/xml"
	"html/template"
	"io"
	"slices"
	"strings"
)

//go:embed lanes.html
var lanesPage string

// Lanes names the threads of the finding, as they first appear.
func (f *Finding) Lanes() (threads []string) {
	add := func(thread string) {
		if thread != "" && !slices.Contains(threads, thread) {
			threads = append(threads, thread)
		}
	}
	for _, step := range f.Story {
		add(step.Thread)
	}
	for _, who := range f.Threads {
		add(who.Thread)
	}
	return threads
}

// PartOf is nil for a thread that is only in the story.
func (f *Finding) PartOf(thread string) *Involved {
	if i := slices.IndexFunc(f.Threads, func(who Involved) bool { return who.Thread == thread }); i >= 0 {
		return &f.Threads[i]
	}
	return nil
}

// IsRace is for the page.
func (f *Finding) IsRace() bool { return f.Kind == Race }

// WriteHTML writes a page that shows each story with a lane for each thread.
func WriteHTML(w io.Writer, reports []*Report) error {
	return template.Must(template.New("").Parse(lanesPage)).Execute(w, reports)
}

// WriteXML writes the reports as JUnit's XML, with a test case for each.
func WriteXML(w io.Writer, reports []*Report) error {
	type failure struct {
		Type    Kind   `xml:"type,attr"`
		Message string `xml:"message,attr"`
		Text    string `xml:",chardata"`
	}
	type skip struct {
		Message string `xml:"message,attr"`
	}
	type testCase struct {
		Class    string    `xml:"classname,attr"`
		Name     string    `xml:"name,attr"`
		Time     float64   `xml:"time,attr"`
		Failures []failure `xml:"failure"`
		Skipped  *skip     `xml:"skipped"`
		Verdict  string    `xml:"system-out"`
	}
	suite := struct {
		XMLName  xml.Name   `xml:"testsuite"`
		Name     string     `xml:"name,attr"`
		Tests    int        `xml:"tests,attr"`
		Failures int        `xml:"failures,attr"`
		Errors   int        `xml:"errors,attr"`
		Skipped  int        `xml:"skipped,attr"`
		Cases    []testCase `xml:"testcase"`
	}{Name: "ajvm check", Tests: len(reports)}
	for _, r := range reports {
		c := testCase{Class: r.Target, Name: "main", Time: r.Seconds, Verdict: r.Verdict()}
		if class, method, isTest := strings.Cut(r.Target, "#"); isTest {
			c.Class, c.Name = class, method
		}
		if r.Skipped != "" {
			c.Skipped = &skip{r.Skipped}
			suite.Skipped++
		}
		for _, f := range r.Findings {
			c.Failures = append(c.Failures, failure{f.Kind, f.Summary, f.Text()})
		}
		suite.Cases, suite.Failures = append(suite.Cases, c), suite.Failures+len(c.Failures)
	}
	if _, err := io.WriteString(w, xml.Header); err != nil {
		return err
	}
	encoder := xml.NewEncoder(w)
	encoder.Indent("", "  ")
	return encoder.Encode(suite)
}
