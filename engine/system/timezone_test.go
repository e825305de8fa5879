package system

import (
	"testing"
	"time"
)

func TestZonesThatSpellTheirRules(t *testing.T) {
	july := time.Date(2024, time.July, 1, 0, 0, 0, 0, time.UTC)
	for rules, want := range map[string]string{
		"CST-8": "+08:00", "<-0330>3:30": "-03:30", "CET-1CEST,M3.5.0,M10.5.0/3": "+02:00", "": "+00:00", "No/Where": "+00:00",
	} {
		if got := july.In(spelledZone(rules)).Format("-07:00"); got != want {
			t.Errorf("TZ=%s is %s, want %s", rules, got, want)
		}
	}
}
