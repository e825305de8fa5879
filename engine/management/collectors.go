package management

import (
	"time"

	"actorjvm/engine/lang/build"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/safepoint/pauselog"
	"actorjvm/threads"
)

func (b *Beans) tallyOf(t *vm.Thread, collector heap.Ref) tally {
	m := b.managerOf(t, collector)
	return b.recall(t).collectors[m]
}

func (b *Beans) collectorNatives() []vm.Native {
	return []vm.Native{
		vm.Func1("getCollectionCount", func(t *vm.Thread, this heap.Ref) (int64, error) { return b.tallyOf(t, this).count, nil }),
		vm.Func1("getCollectionTime", func(t *vm.Thread, this heap.Ref) (int64, error) { return b.tallyOf(t, this).time.Milliseconds(), nil }),
	}
}

func (b *Beans) infoNatives() []vm.Native {
	return []vm.Native{
		// No collector has attributes of its own.
		vm.Func2("getNumGcExtAttributes", func(*vm.Thread, heap.Ref, heap.Ref) (int32, error) { return 0, nil }),
		vm.Nothing("fillGcAttributeInfo"),
		vm.Func7("getLastGcInfo0", func(t *vm.Thread, builder, collector heap.Ref, _ int32, _, _, _, _ heap.Ref) (heap.Ref, error) {
			kept := t.Keep(builder)
			if work := b.tallyOf(t, collector); work.count > 0 {
				return b.info(build.Kept(kept), work)(t)
			}
			return heap.Null, nil
		}),
	}
}

func (b *Beans) uptimeAt(moment time.Time) int64 { return moment.Sub(b.started).Milliseconds() }

// info makes the GcInfo of a collector's last collection.
func (b *Beans) info(builder build.Maker, work tally) build.Maker {
	usages := func(u pauselog.Usage) build.Argument {
		return build.Ref(build.Array(usageClass, allPools(), func(p pool) build.Maker { return poolUsage(p, p.in(u)) }))
	}
	c := &work.last
	return build.New("com/sun/management/GcInfo",
		"(Lcom/sun/management/internal/GcInfoBuilder;JJJ[L"+usageClass+";[L"+usageClass+";[Ljava/lang/Object;)V",
		build.Ref(builder), build.Bits(work.count), build.Bits(b.uptimeAt(c.Start)), build.Bits(b.uptimeAt(c.Start.Add(c.Duration))),
		usages(c.Before), usages(c.After), build.Ref(build.Objects()))
}

// notices are the collections of which listeners have yet to be told. Beans.mu guards them.
type notices struct {
	wanted  [collectorCount]bool
	pending []tally
	started bool
	courier *vm.Thread
}

// maxPending keeps a listener that never returns from using up memory.
const maxPending = 1024

func (n *notices) post(work tally) {
	if n.wanted[work.manager] && len(n.pending) < maxPending {
		if n.pending = append(n.pending, work); n.courier != nil {
			n.courier.Unpark()
		}
	}
}

func (b *Beans) listen(t *vm.Thread, _, collector heap.Ref, on bool) error {
	m := b.managerOf(t, collector)
	b.recall(t) // earlier collections are no news
	b.mu.Lock()
	started := b.notices.started
	b.notices.wanted[m], b.notices.started = on, true
	b.mu.Unlock()
	if started {
		return nil
	}
	return b.config.SpawnService(t.VM, "Notification Thread", b.deliverNotices)
}

func (b *Beans) deliverNotices(t *vm.Thread) error {
	for {
		b.mu.Lock()
		pending := b.notices.pending
		b.notices.pending, b.notices.courier = nil, t
		b.mu.Unlock()
		for _, work := range pending {
			mark := t.Mark()
			if err := b.notify(t, work); err != nil {
				t.Catch(err) // one listener's failure must not silence the others
			}
			t.Release(mark)
		}
		if len(pending) == 0 {
			vm.SetVolatile(t, t.Self, t.VM.Known.ThreadInterrupted, false) // or the thread would never block again
			t.Park(threads.Forever)
		}
	}
}

func (b *Beans) notify(t *vm.Thread, work tally) error {
	_, names := b.names()
	collector := build.Ref(b.managerBean(work.manager))
	builder := build.Call("getGcInfoBuilder", "()Lcom/sun/management/internal/GcInfoBuilder;", collector)
	action := [...]string{youngCollector: "end of minor GC", oldCollector: "end of major GC"}[work.manager]
	_, err := build.Call("createGCNotification", "(JLjava/lang/String;Ljava/lang/String;Ljava/lang/String;Lcom/sun/management/GcInfo;)V",
		collector, build.Bits(work.last.Start.Add(work.last.Duration).UnixMilli()), build.Ref(build.String(names[work.manager])),
		build.Ref(build.String(action)), build.Ref(build.String(work.last.Cause)), build.Ref(b.info(builder, work)))(t)
	return err
}
