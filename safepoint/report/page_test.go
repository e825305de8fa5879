package report

import (
	"context"
	"flag"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

var browser = flag.String("browser", "", "the Chromium in which to test the page")

func TestPageInABrowser(t *testing.T) {
	if *browser == "" {
		t.Skip("make test-page runs this")
	}
	full, _ := logged(t, "-Xlog:gc*,safepoint*", 100)
	long, _ := logged(t, "-Xlog:gc::none", 5000)
	one, _ := logged(t, "-Xlog:safepoint", 1)
	logs := []*Summary{read(full), read(long), read(one), read("")}
	logs[0].Name = hostile
	var page strings.Builder
	expect(t, "error", WriteHTML(&page, logs), nil)

	// The probe comes first, so that it hears of every error.
	probe := "<script>" + string(must(os.ReadFile("testdata/probe.js"))) + "</script>"
	directory := t.TempDir()
	path := filepath.Join(directory, "page.html")
	expect(t, "error", os.WriteFile(path, []byte(strings.Replace(page.String(), "<main>", probe+"<main>", 1)), 0o666), nil)
	args := strings.Fields(`--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
		--disable-component-update --disable-sync --window-size=1280,3000 --virtual-time-budget=5000 --dump-dom`)
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium refuses to run as root without it
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	dom := must(exec.CommandContext(ctx, *browser, append(args, "--user-data-dir="+filepath.Join(directory, "profile"), "file://"+path)...).Output())

	findings := regexp.MustCompile(`(?s)<pre id="findings">(.*?)</pre>`).FindSubmatch(dom)
	if findings == nil {
		t.Fatalf("the probe did not finish:\n%.2000s", dom)
	}
	expect(t, "findings", html.UnescapeString(string(findings[1])), `problems:
requests: 0
elements from names: 0
drawn charts: 6 of 6
wider than the window: false
side by side: true
summary: `+hostile+` (Concurrent Mark Sweep)|100|50 ms|99 ms|100 ms|5.04%
pointing: 100 s: 100 ms, Full (Allocation Failure), last to stop: "`+hostile+`" at Sum.run(Sum.java:12)
zoomed: true
zoomed out: true`)
}
