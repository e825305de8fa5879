package pauselog

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"
)

func TestJSONLines(t *testing.T) {
	c := Config{JSONFile: filepath.Join(t.TempDir(), "pauses.jsonl")}
	dump := Pause{Operation: "ThreadDump", Start: vmStart(), LastThread: "a\n{\"version\":9}\xff"}
	run(t, c, youngPause(), fullPause(), dump)
	lines := strings.Split(strings.TrimSuffix(readFile(t, c.JSONFile), "\n"), "\n")
	if len(lines) != 3 {
		t.Fatalf("got %d lines, want 3", len(lines))
	}
	expect(t, lines[0], `{"version":1,"event":"pause","time":"2027-01-02T05:51:15.031Z","uptime_ns":31000000,"collector":"Serial","pause":0,`+
		`"operation":"GenCollectForAllocation","cause":"Allocation Failure","since_last_ns":20828331,`+
		`"time_to_stop_ns":1693,"stopped_ns":1520369,"total_ns":1522062,"running_threads":2,"total_threads":7,`+
		`"last_thread":"worker-1","last_frame":"Sum.run(Sum.java:12)","collections":[{"id":0,"kind":"young",`+
		`"cause":"Allocation Failure","duration_ns":1502000,"user_ns":10000000,"system_ns":0,"workers":1,"evacuation_failed":false,`+
		`"before":{"heap":{"used":11206656,"capacity":40566784},"eden":{"used":11206656,"capacity":11206656},`+
		`"survivor":{"used":0,"capacity":1376256},"old":{"used":0,"capacity":27983872},"metaspace":{"used":133120,"capacity":327680}},`+
		`"after":{"heap":{"used":2498560,"capacity":40566784},"eden":{"used":0,"capacity":11206656},`+
		`"survivor":{"used":1376256,"capacity":1376256},"old":{"used":1122304,"capacity":27983872},"metaspace":{"used":133120,"capacity":327680}},`+
		`"phases":[],"tenuring":{"threshold":1,"max_threshold":15,"desired_survivor_bytes":688128,"age_bytes":[0,1376000,0,256]}}]}`)
	if !strings.Contains(lines[1], `{"name":"Phase 4: Move objects","duration_ns":470000}]}]}`) {
		t.Errorf("the full collection does not end with its phases: %s", lines[1])
	}
	var last struct {
		Cause      string
		LastThread string `json:"last_thread"`
	}
	must(t, json.Unmarshal([]byte(lines[2]), &last))
	expect(t, last.Cause+" "+last.LastThread, "ThreadDump a\n{\"version\":9}\ufffd")
}
