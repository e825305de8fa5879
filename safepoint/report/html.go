package report

import (
	_ "embed"
	"encoding/json"
	"io"
	"math"
	"strings"
	"time"
)

var (
	//go:embed page/page.html
	pageTemplate string
	//go:embed page/page.css
	pageStyle string
	//go:embed page/page.js
	pageScript string
	//go:embed page/uplot/uPlot.min.css
	chartStyle string
	//go:embed page/uplot/uPlot.iife.min.js
	chartScript string
	//go:embed page/uplot/LICENSE
	chartLicence string
)

// A chartedLog is a summary with what only the page shows.
type chartedLog struct {
	*Summary
	Timeline []Pause      `json:"timeline"`
	Curve    []curvePoint `json:"curve"`
}

// A curvePoint is a percentile by its number of nines: 1 is p90, 2 is p99.
type curvePoint struct {
	Nines  float64       `json:"nines"`
	Length time.Duration `json:"length_ns"`
}

// curve runs until it has reached the longest pause.
func curve(s *Summary) []curvePoint {
	const stepsToANine = 40
	points := []curvePoint{}
	for step := 0; s.Count > 0; step++ {
		nines := float64(step) / stepsToANine
		points = append(points, curvePoint{nines, s.percentile(100 - 100*math.Pow(10, -nines))})
		if math.Pow(10, nines) > float64(s.Count) {
			break
		}
	}
	return points
}

// WriteHTML writes a page that needs no other file. Names reach it only as JSON, in which encoding/json escapes
// angle brackets, and its script shows them only as text.
func WriteHTML(w io.Writer, logs []*Summary) error {
	charted := make([]chartedLog, len(logs))
	for i, s := range logs {
		charted[i] = chartedLog{s, append([]Pause{}, s.timeline...), curve(s)}
	}
	data, err := json.Marshal(charted)
	if err != nil {
		return err
	}
	_, err = strings.NewReplacer(
		"/*style*/", chartStyle+pageStyle,
		"/*data*/", string(data),
		"/*charts*/", "/*\n"+chartLicence+"*/\n"+chartScript,
		"/*script*/", pageScript,
	).WriteString(w, pageTemplate)
	return err
}
