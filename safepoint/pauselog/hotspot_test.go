package pauselog

import (
	"regexp"
	"strings"
	"testing"

	"actorjvm/classloader/classfile/classtest"
)

func TestEveryLineHasTheShapeOfOneOfHotSpots(t *testing.T) {
	const option = "-Xlog:gc*,gc+age=trace,safepoint"
	reference := classtest.Java(t, nil, "-Xmx40m", option, "testdata/Churn.java")
	if !strings.Contains(reference, "Version: 17") {
		t.Skip("the lines are those of HotSpot 17")
	}
	varying := regexp.MustCompile(`(?m) *\d+| +\]| \[0x.*$`) // numbers, padding and addresses
	shapes := func(log string) string { return strings.ReplaceAll(varying.ReplaceAllString(log, ""), "]", "") }

	known := shapes(reference)
	ours, _ := run(t, configure(t, option), youngPause(), fullPause())
	if !strings.Contains(ours, "Pause Full") {
		t.Fatalf("nothing was logged:\n%s", ours)
	}
	for line := range strings.Lines(ours) {
		if !strings.Contains(known, shapes(line)) {
			t.Errorf("HotSpot has no line like %s", line)
		}
	}
}
