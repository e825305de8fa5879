package check

import (
	"encoding/xml"
	"io"
	"strings"
)

// WriteXML writes the reports as JUnit's XML, with a test case for each. A finding is a failure, and an incomplete search an error.
func WriteXML(w io.Writer, reports []*Report) error {
	type failure struct {
		Type    Kind   `xml:"type,attr"`
		Message string `xml:"message,attr"`
		Text    string `xml:",chardata"`
	}
	type remark struct {
		Message string `xml:"message,attr"`
	}
	type testCase struct {
		Class    string    `xml:"classname,attr"`
		Name     string    `xml:"name,attr"`
		Time     float64   `xml:"time,attr"`
		Failures []failure `xml:"failure"`
		Error    *remark   `xml:"error"`
		Skipped  *remark   `xml:"skipped"`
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
			c.Skipped = &remark{r.Skipped}
			suite.Skipped++
		} else if r.Incomplete != "" {
			c.Error = &remark{r.Incomplete}
			suite.Errors++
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
