package litmus

import (
	"fmt"
	"html"
	"strings"

	"actorjvm/jmm/explore"
)

// The geometry of a graph, in pixels.
const (
	margin, header     = 20, 90
	boxHeight, rowStep = 38, 58
	laneGap, charWidth = 90, 8
	bend               = laneGap / 3 // with more, arrows that cross would share their middles
)

// Graph draws an outcome's witness in SVG: a lane for each thread, and an arrow from each write to the reads that see it.
func Graph(test string, o explore.Outcome) string {
	w := o.Witness
	title := test + ": " + o.ID
	const legend = "green: sees this write; dashed red: misses this write"
	boxWidth := 0
	for _, step := range w.Steps {
		boxWidth = max(boxWidth, charWidth*(6+max(len(step.Text), len(step.Site))))
	}
	left := func(thread int) int { return margin + thread*(boxWidth+laneGap) }
	top := func(step int) int { return header + step*rowStep }
	width, height := max(left(len(w.Threads)), 2*margin+charWidth*max(len(title), len(legend))), top(len(w.Steps))

	var b strings.Builder
	text := func(x, y int, style, content string) {
		fmt.Fprintf(&b, "<text x=\"%d\" y=\"%d\" %s>%s</text>\n", x, y, style, html.EscapeString(printable(content)))
	}
	arrow := func(from, to int, colour, dashes string) {
		x1, x2 := left(w.Steps[from].Thread), left(w.Steps[to].Thread)
		bend1, bend2 := bend, -bend
		switch {
		case x1 < x2:
			x1 += boxWidth
		case x1 > x2:
			x2, bend1, bend2 = x2+boxWidth, -bend, bend
		default:
			x1, x2, bend1, bend2 = x1+boxWidth, x2+boxWidth, laneGap/2, laneGap/2
		}
		y1, y2 := top(from)+boxHeight/2, top(to)+boxHeight/2
		fmt.Fprintf(&b, "<path d=\"M%d %d C%d %d %d %d %d %d\" fill=\"none\" stroke=%q stroke-dasharray=%q marker-end=\"url(#%s)\"/>\n",
			x1, y1, x1+bend1, y1, x2+bend2, y2, x2, y2, colour, dashes, colour)
	}
	fmt.Fprintf(&b, "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" font-family=\"monospace\" font-size=\"13\">\n", width, height)
	b.WriteString("<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n")
	for _, colour := range [...]string{"green", "red"} {
		fmt.Fprintf(&b, "<marker id=%[1]q markerWidth=\"10\" markerHeight=\"8\" refX=\"10\" refY=\"4\" orient=\"auto\"><path d=\"M0 0L10 4L0 8z\" fill=%[1]q/></marker>\n", colour)
	}
	text(margin, 24, `font-weight="bold"`, title)
	text(margin, 44, `fill="gray"`, legend)
	for thread, name := range w.Threads {
		text(left(thread)+boxWidth/2, header-14, `font-weight="bold" text-anchor="middle"`, name)
		fmt.Fprintf(&b, "<path d=\"M%d %dV%d\" stroke=\"lightgray\"/>\n", left(thread)+boxWidth/2, header-8, height)
	}
	for i, step := range w.Steps {
		if step.Reads && step.Source >= 0 {
			arrow(step.Source, i, "green", "none")
		}
		if step.Missed >= 0 {
			arrow(step.Missed, i, "red", "4")
		}
	}
	for i, step := range w.Steps {
		x, y := left(step.Thread), top(i)
		fmt.Fprintf(&b, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"5\" fill=\"aliceblue\" stroke=\"steelblue\"/>\n", x, y, boxWidth, boxHeight)
		text(x+charWidth, y+16, "", fmt.Sprintf("%d. %s", i+1, step.Text))
		text(x+charWidth, y+31, `fill="gray"`, step.Site)
	}
	return b.String() + "</svg>\n"
}
