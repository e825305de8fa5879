package network

import (
	"io"
	"net/netip"
	"os"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"actorjvm/engine/system/descriptor"
)

func TestAProbeByTCPTakesAnyAnswer(t *testing.T) {
	table := descriptor.NewTable(os.Stdin, io.Discard, io.Discard)
	t.Cleanup(func() { _ = table.Close() })
	host, err := unix.Socket(unix.AF_INET, unix.SOCK_STREAM|socketFlags, 0)
	if err == nil {
		table.Adopt(host)
		err = unix.Bind(host, sockaddrOf(netip.MustParseAddrPort("127.0.0.1:0")))
	}
	if err != nil {
		t.Fatal(err)
	}
	bound, _ := unix.Getsockname(host)
	reached := func(patience time.Duration) bool {
		p := probe{table: table, to: endpointOf(bound), hops: 3, deadline: time.Now().Add(patience)}
		reached, err := p.byTCP()
		if err != nil {
			t.Fatal(err)
		}
		return reached
	}
	if !reached(time.Minute) {
		t.Error("a refusal does not count")
	}
	if err := unix.Listen(host, 0); err != nil || !reached(time.Minute) {
		t.Error("a connection does not count", err)
	}
	// That connection fills the listener's queue, so the kernel drops the next request.
	if reached(20 * time.Millisecond) {
		t.Error("silence counts")
	}
}

func TestTheFallbackDomainIsTheHostsOwn(t *testing.T) {
	for host, want := range map[string]string{"box": "", "box.lab.example": "lab.example", "box.": ""} {
		if got := domainOf(host); got != want {
			t.Errorf("%q gives %q", host, got)
		}
	}
}
