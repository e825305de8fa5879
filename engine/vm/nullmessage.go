package vm

import (
	"sync/atomic"

	"actorjvm/classloader/bytecode"
	"actorjvm/heap"
)

// nullMessages keeps the latest messages of NullPointerExceptions, since each takes an analysis of its whole method.
type nullMessages [32]atomic.Pointer[nullMessage]

type nullMessage struct {
	at   Frame
	text string
}

// NullMessage says what was null where an exception was raised, or is empty. It is no safepoint.
func (t *Thread) NullMessage(exception heap.Ref) string {
	at, isVisible := t.topOfBacktrace(Get[heap.Ref](t, exception, t.VM.Known.Backtrace))
	if !isVisible || at.Source == nil {
		return ""
	}
	messages := &t.VM.faults.nullMessages
	slot := &messages[(int(at.Method.ID)+at.Index)%len(messages)]
	known := slot.Load()
	if known == nil || known.at != at {
		known = &nullMessage{at, bytecode.NullMessage(at.Method.Class.File, at.Method.Member, at.BCI())}
		slot.Store(known)
	}
	return known.text
}

// presetNullMessage gives a NullPointerException its message now, as the library does when it is first asked,
// so that copies need not ask. It does nothing rather than reach a safepoint.
func (t *Thread) presetNullMessage(exception heap.Ref) {
	const computed = 2
	class, text := t.ClassOf(exception), t.NullMessage(exception)
	message, state := class.FieldNamed("extendedMessage"), class.FieldNamed("extendedMessageState")
	needed := heap.ArrayWords(int32(len(text)), 1) + t.VM.Known.String.Layout.Size
	if text == "" || message == nil || state == nil || heap.Words(t.TLAB.End-t.TLAB.Top) <= needed {
		return
	}
	if made, err := t.NewString(text); err == nil {
		Set(t, exception, message.Offset, made)
		Set[int32](t, exception, state.Offset, computed)
	}
}
