package system

import (
	"os"
	"strings"
	"time"

	"actorjvm/engine/vm"
	"actorjvm/heap"
)

func timeZoneNatives() []vm.Native {
	return []vm.Native{
		vm.Func1("getSystemTimeZoneID", func(t *vm.Thread, _ heap.Ref) (heap.Ref, error) {
			var zone string
			if t.Outside(func() { zone = localZone() }); zone == "" {
				return heap.Null, nil
			}
			return t.NewString(strings.TrimPrefix(strings.TrimPrefix(zone, ":"), "posix/"))
		}),
		vm.Func0("getSystemGMTOffsetID", func(t *vm.Thread) (heap.Ref, error) {
			return t.NewString("GMT" + strings.TrimPrefix(time.Now().In(localRules()).Format("Z07:00"), "Z"))
		}),
	}
}

// localZone is the name of the machine's time zone, or empty if it has none. The library then asks for the offset.
func localZone() string {
	if zone := os.Getenv("TZ"); zone != "" {
		return zone
	}
	if text, err := os.ReadFile("/etc/timezone"); err == nil && len(text) > 1 {
		zone, _, _ := strings.Cut(string(text), "\n")
		return zone
	}
	target, _ := os.Readlink("/etc/localtime")
	_, zone, _ := strings.Cut(target, "zoneinfo/")
	return zone
}

// localRules also knows a TZ that spells its rules, such as CST-8, which package time takes for UTC.
func localRules() *time.Location {
	if time.Local.String() == "UTC" {
		return spelledZone(os.Getenv("TZ"))
	}
	return time.Local
}

// spelledZone has package time read POSIX's rules where it does read them: at the end of a zone file (RFC 8536).
func spelledZone(rules string) *time.Location {
	// A header that counts one local time type and one character, and then those.
	block := "TZif2" + strings.Repeat("\x00", 34) + "\x01\x00\x00\x00\x01" + strings.Repeat("\x00", 7)
	zone, err := time.LoadLocationFromTZData(rules, []byte(block+block+"\n"+rules+"\n"))
	if err != nil {
		return time.UTC
	}
	return zone
}
