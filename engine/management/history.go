package management

import (
	"time"

	"actorjvm/engine/vm"
	"actorjvm/safepoint/pauselog"
)

// history sums up the pauses so far.
type history struct {
	pauses           int64
	stopping, paused time.Duration
	// collections is the heap's count of them when the last pause was recorded.
	collections uint64
	collectors  [collectorCount]tally
	// oldCollected is the uptime when the old generation was last collected.
	oldCollected time.Duration
	// peaks is each pool at its fullest, and collected each pool after the last collection that covered it.
	peaks, collected [poolCount]pauselog.Space
}

// tally is the work of one collector.
type tally struct {
	manager manager
	count   int64
	time    time.Duration
	last    pauselog.Collection
}

// Record is told of each pause, by the coordinator.
func (b *Beans) Record(machine *vm.VM, pause pauselog.Pause) {
	b.mu.Lock()
	defer b.mu.Unlock()
	h := &b.history
	h.pauses, h.collections = h.pauses+1, machine.Heap.Collections()
	h.stopping, h.paused = h.stopping+pause.TimeToStop, h.paused+pause.TimeToStop+pause.Stopped
	for _, collection := range pause.Collections {
		m := oldCollector
		if collection.Kind.Evacuates() {
			m = youngCollector
		} else {
			h.oldCollected = time.Since(b.started)
		}
		work := &h.collectors[m]
		*work = tally{m, work.count + 1, work.time + collection.Duration, collection}
		h.notePeaks(collection.Before)
		for _, p := range m.pools() {
			h.collected[p] = p.in(collection.After)
		}
		b.notices.post(*work)
	}
}

func (h *history) notePeaks(usage pauselog.Usage) {
	for p := range poolCount {
		now, peak := p.in(usage), &h.peaks[p]
		peak.Used, peak.Capacity = max(peak.Used, now.Used), max(peak.Capacity, now.Capacity)
	}
}

func currentUsage(t *vm.Thread) pauselog.Usage { return t.VM.Coordinator.Usage(t.VM.Heap.Usage()) }

// recall is the history up to now. It is a safepoint.
func (b *Beans) recall(t *vm.Thread) history {
	b.mu.Lock()
	if b.history.collections != t.VM.Heap.Collections() {
		// A pause is reported after the threads have resumed, but before the next one starts.
		b.mu.Unlock()
		t.StopTheWorld("", func() {})
		b.mu.Lock()
	}
	defer b.mu.Unlock()
	b.history.notePeaks(currentUsage(t))
	return b.history
}

// sinceOldCollection is in milliseconds. RMI asks, to bound how long a dead remote reference goes unnoticed.
func (b *Beans) sinceOldCollection(t *vm.Thread) (int64, error) {
	collected := b.recall(t).oldCollected
	return (time.Since(b.started) - collected).Milliseconds(), nil
}
