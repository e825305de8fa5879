package pauselog

import (
	"fmt"
	"os"
	"testing"
	"testing/synctest"
	"time"
)

func TestLinesCarryTheTimesOfTheirEvents(t *testing.T) {
	var got string
	synctest.Test(t, func(t *testing.T) { // its clock stands still, so the first line is dated at the start
		time.Sleep(time.Until(vmStart()))
		got, _ = run(t, configure(t, "-Xlog:gc*,gc+age=trace,safepoint*,exit*=off"), youngPause(), fullPause())
	})
	expect(t, got, `[0.000s][info][gc] Using Serial
[0.031s][info][safepoint,late] Last of 2 running threads (7 total) stopped after 1693 ns: "worker-1" at Sum.run(Sum.java:12)
[0.031s][info][gc,start      ] GC(0) Pause Young (Allocation Failure)
[0.033s][debug][gc,age        ] GC(0) Desired survivor size 688128 bytes, new threshold 1 (max threshold 15)
[0.033s][trace][gc,age        ] GC(0) Age table with threshold 1 (max threshold 15)
[0.033s][trace][gc,age        ] GC(0) - age   1:    1376000 bytes,    1376000 total
[0.033s][trace][gc,age        ] GC(0) - age   3:        256 bytes,    1376256 total
[0.033s][info ][gc,heap       ] GC(0) DefNew: 10944K(12288K)->1344K(12288K) Eden: 10944K(10944K)->0K(10944K) From: 0K(1344K)->1344K(1344K)
[0.033s][info ][gc,heap       ] GC(0) Tenured: 0K(27328K)->1096K(27328K)
[0.033s][info ][gc,metaspace  ] GC(0) Metaspace: 130K(320K)->130K(320K) NonClass: 130K(320K)->130K(320K) Class: 0K(0K)->0K(0K)
[0.033s][info ][gc            ] GC(0) Pause Young (Allocation Failure) 10M->2M(38M) 1.502ms
[0.033s][info ][gc,cpu        ] GC(0) User=0.01s Sys=0.00s Real=0.00s
[0.033s][info ][safepoint     ] Safepoint "GenCollectForAllocation", Time since last: 20828331 ns, Reaching safepoint: 1693 ns, Cleanup: 0 ns, At safepoint: 1520369 ns, Total: 1522062 ns
[0.035s][info ][gc,start      ] GC(1) Pause Full (System.gc())
[0.035s][info ][gc,phases,start] GC(1) Phase 1: Mark live objects
[0.035s][info ][gc,phases      ] GC(1) Phase 1: Mark live objects 0.283ms
[0.035s][info ][gc,phases,start] GC(1) Phase 2: Compute new object addresses
[0.035s][info ][gc,phases      ] GC(1) Phase 2: Compute new object addresses 0.158ms
[0.035s][info ][gc,phases,start] GC(1) Phase 3: Adjust pointers
[0.036s][info ][gc,phases      ] GC(1) Phase 3: Adjust pointers 0.175ms
[0.036s][info ][gc,phases,start] GC(1) Phase 4: Move objects
[0.036s][info ][gc,phases      ] GC(1) Phase 4: Move objects 0.470ms
[0.036s][info ][gc,heap        ] GC(1) DefNew: 10438K(12288K)->0K(12288K) Eden: 9094K(10944K)->0K(10944K) From: 1344K(1344K)->0K(1344K)
[0.036s][info ][gc,heap        ] GC(1) Tenured: 1886K(27328K)->3230K(27328K)
[0.036s][info ][gc,metaspace   ] GC(1) Metaspace: 130K(320K)->130K(320K) NonClass: 130K(320K)->130K(320K) Class: 0K(0K)->0K(0K)
[0.036s][info ][gc             ] GC(1) Pause Full (System.gc()) 12M->3M(38M) 1.137ms
[0.036s][info ][gc,cpu         ] GC(1) User=0.00s Sys=0.00s Real=0.00s
[0.036s][info ][safepoint      ] Safepoint "GenCollectFull", Time since last: 562289 ns, Reaching safepoint: 361 ns, Cleanup: 0 ns, At safepoint: 1153452 ns, Total: 1153813 ns
`)
}

func TestHeapSummaryAtExit(t *testing.T) {
	got, _ := run(t, configure(t, "-Xlog:gc+heap+exit::none"))
	expect(t, got, `Heap
 def new generation   total 12288K, used 219K
  eden space 10944K,   2% used
  from space 1344K,   0% used
  to   space 1344K,   0% used
 tenured generation   total 27328K, used 3230K
   the space 27328K,  11% used
 Metaspace       used 130K, committed 320K, reserved 320K
`)
}

func TestDecoratorsPrintInAFixedOrder(t *testing.T) {
	host, err := os.Hostname()
	must(t, err)
	got, _ := run(t, configure(t, "-Xlog:gc+cpu::tg,l,ti,p,hn,un,tn,um,tm,u,utc,TIME"), youngPause())
	expect(t, got, "[2027-01-02T06:51:15.032+0100][2027-01-02T05:51:15.032+0000][0.033s][1798869075032ms][32ms]"+
		fmt.Sprintf("[1798869075032503693ns][32503693ns][%s][%d][%[2]d][info][gc,cpu] ", host, os.Getpid())+
		"GC(0) User=0.01s Sys=0.00s Real=0.00s\n")
}

func TestNamesCannotForgeLines(t *testing.T) {
	p := youngPause()
	p.LastThread, p.LastFrame = "größe\" at X\n[0.1s][info][gc] GC(9)", "A\r\x1b[2J\u2028.run()"
	got, _ := run(t, configure(t, "-Xlog:safepoint+late::none"), p)
	expect(t, got, `Last of 2 running threads (7 total) stopped after 1693 ns: `+
		`"größe\" at X\n[0.1s][info][gc] GC(9)" at A\r\x1b[2J\u2028.run()`+"\n")
}

func TestConcurrentWorkAndStallsAreNoPauses(t *testing.T) {
	events := append(collected(CMS, Young, InitialMark), phase("Concurrent Sweep")...)
	events = append(events, Stall{Thread: "a\nb", Start: vmStart(), Duration: time.Millisecond})
	got, _ := runUnder(t, CMS, configure(t, "-Xlog:gc*,exit*=off,start*=off::none"), events...)
	expect(t, got, `Using Concurrent Mark Sweep
GC(0) Using 2 workers of 4 for evacuation
GC(0) ParNew: 10944K->1344K(12288K)
GC(0) CMS: 0K->1096K(27328K)
GC(0) Metaspace: 130K->130K(320K)
GC(0) Pause Young (Allocation Failure) 10M->2M(38M) 1.502ms
GC(0) User=0.01s Sys=0.00s Real=0.00s
GC(0) Pause Initial Mark 10M->2M(38M) 1.502ms
GC(0) User=0.01s Sys=0.00s Real=0.00s
GC(3) Concurrent Sweep
GC(3) Concurrent Sweep 2.500ms
GC(3) User=0.00s Sys=0.00s Real=0.00s
Allocation Stall (a\nb) 1.000ms
`)
}
