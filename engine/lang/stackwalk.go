package lang

import (
	"sync"

	"actorjvm/classloader"
	"actorjvm/engine/lang/reflection"
	"actorjvm/engine/release"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// stackWalks holds each StackWalker's walk in progress, by its anchor.
type stackWalks struct {
	mu   sync.Mutex
	last int64
	open map[int64]*stackWalk
}

// stackWalk looks at the stack in ever longer stretches from the top, since most walkers want only a few frames.
type stackWalk struct {
	from    vm.Position
	skip    int32
	mode    int64
	frames  []vm.Frame // those that the walker may see
	whole   bool
	fetched int
}

// lookAhead finds so many more frames than have been fetched, if the stack has them.
func (s *stackWalk) lookAhead(t *vm.Thread, count int) {
	if s.whole || s.fetched+count <= len(s.frames) {
		return
	}
	const growth = 8
	wanted := s.fetched*growth + count
	s.frames = make([]vm.Frame, 0, wanted)
	inWalker, skipped := true, int32(0)
	for f := range t.FramesAt(s.from) {
		switch inWalker = inWalker && isWalker(f.Method.Class); {
		case inWalker:
		case skipped < s.skip:
			skipped++
		case !f.Hidden || s.mode&(release.WalkShowHidden|release.WalkFindingCaller) == release.WalkShowHidden:
			if s.frames = append(s.frames, f); len(s.frames) >= wanted {
				return
			}
		}
	}
	s.whole = true
}

// batch is the part of a walker's buffer that is to be filled next.
type batch struct {
	buffer     vm.Handle
	start, end int32
	mode       int64
	// fill describes a frame in an element of the buffer.
	fill func(t *vm.Thread, b batch, index int32, f vm.Frame) error
}

// natives has the forms of JDK 17, 21 and 25. The last is given the buffer's size and reports a number of frames,
// where the others are given a number of frames and report an index.
func (w *stackWalks) natives() []vm.Native {
	members := func(t *vm.Thread, mode int64, count, start int32, buffer heap.Ref) batch {
		return batch{t.Keep(buffer), start, min(start+count, t.Length(buffer)), mode, fillMember}
	}
	infos := func(t *vm.Thread, mode, size, start int32, buffer heap.Ref) batch {
		return batch{t.Keep(buffer), start, min(size, t.Length(buffer)), int64(mode), fillInfo}
	}
	return []vm.Native{
		vm.Func6("callStackWalk", func(t *vm.Thread, walker heap.Ref, mode int64, skip, count, start int32, buffer heap.Ref) (heap.Ref, error) {
			return w.begin(t, walker, skip, members(t, mode, count, start, buffer))
		}),
		vm.Func8("callStackWalk", func(t *vm.Thread, walker heap.Ref, mode int64, skip int32, _, _ heap.Ref, count, start int32, buffer heap.Ref) (heap.Ref, error) {
			return w.begin(t, walker, skip, members(t, mode, count, start, buffer))
		}),
		vm.Func8("callStackWalk", func(t *vm.Thread, walker heap.Ref, mode, skip int32, _, _ heap.Ref, size, start int32, buffer heap.Ref) (heap.Ref, error) {
			return w.begin(t, walker, skip, infos(t, mode, size, start, buffer))
		}),
		vm.Func6("fetchStackFrames", func(t *vm.Thread, _ heap.Ref, mode, anchor int64, count, start int32, buffer heap.Ref) (int32, error) {
			filled, err := w.fetch(t, anchor, members(t, mode, count, start, buffer))
			return start + filled, err
		}),
		vm.Func7("fetchStackFrames", func(t *vm.Thread, _ heap.Ref, mode int32, anchor int64, _, size, start int32, buffer heap.Ref) (int32, error) {
			return w.fetch(t, anchor, infos(t, mode, size, start, buffer))
		}),
	}
}

func checkWalkModes(t *vm.Thread) (bool, error) {
	factory := t.VM.Area.Boot.Loaded("java/lang/StackStreamFactory")
	for name, bit := range t.VM.Release().WalkModes {
		if f := factory.FieldNamed(name); f == nil || vm.Get[int32](t, factory.Mirror, f.Offset) != bit {
			return false, nil
		}
	}
	return true, nil
}

func isWalker(c *classloader.Class) bool {
	const abstract = "java/lang/StackStreamFactory$AbstractStackWalker"
	return c.Name == "java/lang/StackWalker" || c.Name == abstract || c.Super != nil && c.Super.Name == abstract
}

// begin fills the first batch and has the walker consume the stack, which stays as it is meanwhile.
func (w *stackWalks) begin(t *vm.Thread, walker heap.Ref, skip int32, b batch) (heap.Ref, error) {
	walk := &stackWalk{from: t.Position(), skip: skip, mode: b.mode}
	walk.lookAhead(t, int(b.end-b.start))
	if frames := walk.frames; b.mode&release.WalkFindingCaller != 0 && len(frames) > 0 && reflection.IsCallerSensitive(frames[0].Method) {
		return heap.Null, vm.Throw("UnsupportedOperationException",
			"StackWalker::getCallerClass called from @CallerSensitive '%s' method", frames[0].Method.Declaration())
	}
	anchor, kept := w.enter(walk), t.Keep(walker)
	defer w.close(anchor)
	filled, err := w.fetch(t, anchor, b)
	if err != nil {
		return heap.Null, err
	}
	result, err := t.CallVirtual("doStackWalk", "(JIIII)Ljava/lang/Object;",
		vm.Bits(kept.Get()), vm.Bits(anchor), vm.Bits(skip), vm.Bits(filled), vm.Bits(b.start), vm.Bits(b.start+filled))
	return heap.Ref(result), err
}

func (w *stackWalks) enter(walk *stackWalk) (anchor int64) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.last++; w.open == nil {
		w.open = map[int64]*stackWalk{}
	}
	w.open[w.last] = walk
	return w.last
}

func (w *stackWalks) close(anchor int64) {
	w.mu.Lock()
	defer w.mu.Unlock()
	delete(w.open, anchor)
}

// fetch moves frames into a walker's buffer, and returns how many. The library has checked that the thread is the walker's.
func (w *stackWalks) fetch(t *vm.Thread, anchor int64, b batch) (filled int32, _ error) {
	w.mu.Lock()
	walk := w.open[anchor]
	w.mu.Unlock()
	if walk == nil {
		return 0, vm.Throw("InternalError", "the stack walk has ended")
	}
	walk.lookAhead(t, int(b.end-b.start))
	for ; b.start+filled < b.end && walk.fetched < len(walk.frames); filled, walk.fetched = filled+1, walk.fetched+1 {
		if err := b.fill(t, b, b.start+filled, walk.frames[walk.fetched]); err != nil {
			return 0, err
		}
	}
	return filled, nil
}
