package check

import (
	"path"
	"strings"
	"testing"
)

func TestEachRowOfTheLibraryHasATreatmentAndAReason(t *testing.T) {
	for line := range strings.Lines(libraryTable) {
		if columns := strings.Split(strings.TrimSpace(line), "\t"); line[0] != '#' && len(columns) != 3 {
			t.Error(line)
		}
	}
	l := readLibrary()
	for _, row := range l.rows {
		if _, err := path.Match(row.name, ""); err != nil || row.treatment == unknown || row.treatment != racyField && l.lookUp(row.name) != row.treatment {
			t.Error(row)
		}
	}
}
