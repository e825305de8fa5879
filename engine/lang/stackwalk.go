package lang

import (
	"sync"

	"actorjvm/classloader"
	"actorjvm/engine/lang/invoke"
	"actorjvm/engine/lang/reflection"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// The mode bits of a walk.
const (
	classesOnly   = 0x2
	findingCaller = 0x4
	showHidden    = 0x20
)

// stackWalks holds the frames that each StackWalker in progress has yet to fetch, by its anchor.
type stackWalks struct {
	mu   sync.Mutex
	last int64
	rest map[int64]*[]vm.Frame
}

func checkWalkModes(t *vm.Thread) (bool, error) {
	factory := t.VM.Area.Boot.Loaded("java/lang/StackStreamFactory")
	is := func(name string, bit int32) bool {
		f := factory.FieldNamed(name)
		return f != nil && vm.Get[int32](t, factory.Mirror, f.Offset) == bit
	}
	return is("FILL_CLASS_REFS_ONLY", classesOnly) && is("GET_CALLER_CLASS", findingCaller) && is("SHOW_HIDDEN_FRAMES", showHidden), nil
}

func isWalker(c *classloader.Class) bool {
	const abstract = "java/lang/StackStreamFactory$AbstractStackWalker"
	return c.Name == "java/lang/StackWalker" || c.Name == abstract || c.Super != nil && c.Super.Name == abstract
}

// begin fills the first batch and has the walker consume the stack, which stays as it is meanwhile.
func (w *stackWalks) begin(t *vm.Thread, walker heap.Ref, mode int64, skip, batch, start int32, buffer heap.Ref) (heap.Ref, error) {
	var frames []vm.Frame
	inWalker, skipped := true, int32(0)
	for f := range t.Frames() {
		switch inWalker = inWalker && isWalker(f.Method.Class); {
		case inWalker:
		case skipped < skip:
			skipped++
		case !f.Hidden || mode&(showHidden|findingCaller) == showHidden:
			frames = append(frames, f)
		}
	}
	if mode&findingCaller != 0 && len(frames) > 0 && reflection.IsCallerSensitive(frames[0].Method) {
		return heap.Null, vm.Throw("UnsupportedOperationException",
			"StackWalker::getCallerClass called from @CallerSensitive '%s' method", frames[0].Method.Declaration())
	}
	end := fillBatch(t, &frames, mode, batch, start, buffer)
	anchor := w.open(&frames)
	defer w.close(anchor)
	result, err := t.CallVirtual("doStackWalk", "(JIIII)Ljava/lang/Object;",
		vm.Bits(walker), vm.Bits(anchor), vm.Bits(skip), vm.Bits(batch), vm.Bits(start), vm.Bits(end))
	return heap.Ref(result), err
}

func (w *stackWalks) open(frames *[]vm.Frame) (anchor int64) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.last++; w.rest == nil {
		w.rest = map[int64]*[]vm.Frame{}
	}
	w.rest[w.last] = frames
	return w.last
}

func (w *stackWalks) close(anchor int64) {
	w.mu.Lock()
	defer w.mu.Unlock()
	delete(w.rest, anchor)
}

func (w *stackWalks) fetch(t *vm.Thread, _ heap.Ref, mode, anchor int64, batch, start int32, buffer heap.Ref) (int32, error) {
	w.mu.Lock()
	frames := w.rest[anchor]
	w.mu.Unlock()
	if frames == nil {
		return 0, vm.Throw("InternalError", "the stack walk has ended")
	}
	return fillBatch(t, frames, mode, batch, start, buffer), nil
}

// fillBatch moves frames into a walker's buffer, and returns the index after the last. It is no safepoint.
func fillBatch(t *vm.Thread, frames *[]vm.Frame, mode int64, batch, start int32, buffer heap.Ref) int32 {
	end := start
	for ; end < min(start+batch, t.Length(buffer)) && len(*frames) > 0; end, *frames = end+1, (*frames)[1:] {
		f := (*frames)[0]
		if mode&classesOnly != 0 {
			vm.SetElement(t, buffer, end, f.Method.Class.Mirror)
			continue
		}
		info := vm.GetElement[heap.Ref](t, buffer, end)
		invoke.BindMethod(t, vm.Field[heap.Ref](t, info, "memberName"), f.Method)
		vm.SetField(t, info, "bci", int32(f.BCI()))
	}
	return end
}
