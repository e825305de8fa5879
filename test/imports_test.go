package test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestImportsFollowThePackageOrder(t *testing.T) {
	t.Parallel()
	order := []string{"heap", "classloader", "actors", "jmm", "safepoint", "threads", "engine", "cmd", "test"}
	rank := func(path string) int {
		top, _, _ := strings.Cut(strings.TrimPrefix(path, "actorjvm/"), "/")
		return slices.Index(order, top)
	}
	const format = `{{.ImportPath}} {{join .Imports " "}} {{join .TestImports " "}} {{join .XTestImports " "}}`
	listing := string(must(exec.Command("go", "list", "-e", "-f", format, "../...").Output()))
	if !strings.Contains(listing, "actorjvm/heap ") {
		t.Fatalf("go list found too little:\n%s", listing)
	}
	for line := range strings.Lines(listing) {
		paths := strings.Fields(line)
		if rank(paths[0]) < 0 {
			t.Errorf("%s is outside the top-level packages", paths[0])
		}
		for _, imported := range paths[1:] {
			if imported == "C" || strings.HasPrefix(imported, "actorjvm/") && rank(imported) > rank(paths[0]) {
				t.Errorf("%s imports %s", paths[0], imported)
			}
		}
	}
}
