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
			return t.NewString("GMT" + strings.TrimPrefix(time.Now().Format("Z07:00"), "Z"))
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
