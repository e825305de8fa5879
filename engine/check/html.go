package check

import (
	_ "embed" // for the page
	"html/template"
	"io"
	"slices"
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
