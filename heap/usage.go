package heap

// Fill is how full a space is, in bytes.
type Fill struct{ Used, Capacity int }

// Usage is how full the generations are.
type Usage struct{ Eden, Survivor, Old Fill }

// Total sums the generations.
func (u Usage) Total() Fill {
	return Fill{u.Eden.Used + u.Survivor.Used + u.Old.Used, u.Eden.Capacity + u.Survivor.Capacity + u.Old.Capacity}
}

// Usage may be called at any time. Eden counts whole TLABs.
func (h *Heap) Usage() Usage {
	u := *h.usage.Load()
	u.Eden.Used, u.Old.Used = int(h.edenUsed.Load()), max(0, h.old.used()-int(h.unfilled.Load()))
	u.Old.Capacity = max(u.Old.Capacity, u.Old.Used)
	return u
}

func (h *Heap) publishUnfilled() {
	unfilled := h.direct.end - h.direct.top
	for _, e := range h.evacuators {
		unfilled += e.promoted.end - e.promoted.top
	}
	h.unfilled.Store(int64(Words(unfilled).Bytes()))
}

func (h *Heap) publishUsage() {
	h.publishUnfilled()
	h.edenUsed.Store(int64(h.eden.used()))
	h.usage.Store(&Usage{
		Eden:     Fill{Capacity: h.eden.capacity()},
		Survivor: Fill{h.from.used(), max(h.from.used(), h.from.capacity())},
		Old:      Fill{Capacity: h.oldCapacity()},
	})
}
