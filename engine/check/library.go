package check

import (
	_ "embed" // for the table
	"path"
	"slices"
	"strings"

	"actorjvm/classloader"
)

//go:embed library.tsv
var libraryTable string

// treatment is how a method's accesses are checked. library.tsv explains them.
type treatment uint8

const (
	unknown treatment = iota
	checked
	helper
	cache
	handoff
	patient
	oneStep
	lasting
	racyField
)

type libraryRow struct {
	treatment treatment
	name      string
}

// nature is what is asked of each frame at each access.
type nature struct {
	treatment treatment
	own       bool
}

// library is the table, and what it has been found to say of each method.
type library struct {
	rows     []libraryRow
	byMethod []nature
}

func readLibrary() (l library) {
	names := map[string]treatment{
		"checked": checked, "helper": helper, "cache": cache, "handoff": handoff, "patient": patient,
		"atomic": oneStep, "lasting": lasting, "field": racyField,
	}
	for line := range strings.Lines(libraryTable) {
		if columns := strings.Split(line, "\t"); !strings.HasPrefix(line, "#") {
			l.rows = append(l.rows, libraryRow{names[columns[0]], columns[1]})
		}
	}
	return l
}

func (l *library) lookUp(method string) treatment {
	best := libraryRow{treatment: checked}
	for _, row := range l.rows {
		if row.treatment != racyField && len(row.name) > len(best.name) && strings.HasPrefix(method, row.name) {
			best = row
		}
	}
	return best.treatment
}

// isRacy reports whether the table, or Error Prone's annotation, says that a field's races are deliberate.
func (l *library) isRacy(f *classloader.Field) bool {
	return f.Attributes.HasAnnotation("Lcom/google/errorprone/annotations/concurrent/LazyInit;") ||
		slices.ContainsFunc(l.rows, func(row libraryRow) bool {
			matches, _ := path.Match(row.name, f.Class.Name+"."+f.Name) // a test checks the patterns
			return matches && row.treatment == racyField
		})
}

func (l *library) natureOf(m *classloader.Method) nature {
	if int(m.ID) < len(l.byMethod) && l.byMethod[m.ID].treatment != unknown {
		return l.byMethod[m.ID]
	}
	return l.learn(m)
}

func (l *library) learn(m *classloader.Method) nature {
	n := nature{l.lookUp(m.Class.Name + "." + m.Name), isOwn(m.Class)}
	l.byMethod = append(l.byMethod, make([]nature, max(int(m.ID)+1-len(l.byMethod), 0))...)
	l.byMethod[m.ID] = n
	return n
}

// isOwn tells the program from the library, of which proxies, JUnit and what drives it are a part.
func isOwn(c *classloader.Class) bool {
	name := c.Name
	return !c.Loader.Privileged && !strings.HasPrefix(name, "jdk/proxy") && !strings.HasPrefix(name, "com/sun/proxy/") &&
		!strings.HasPrefix(name, "org/junit/") && !strings.HasPrefix(name, "junit/") &&
		!strings.HasPrefix(name, "org/opentest4j/") && !strings.HasPrefix(name, "org/hamcrest/") && !strings.HasPrefix(name, "ajvm/junit/")
}
