package check

import (
	"fmt"

	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// askOf calls an exception's getter, in one step outside the model. Some compose their messages only then, or keep their causes apart.
func (t *thread) askOf(exception heap.Ref, getter, result string) heap.Ref {
	t.Nesting--
	answer, err := t.Java.CallVirtual(getter, "()L"+result+";", vm.Bits(exception))
	if t.Nesting++; err != nil {
		t.Java.Catch(err)
		return heap.Null
	}
	return heap.Ref(answer)
}

func (t *thread) uncaught(exception heap.Ref) *Finding {
	const mostCauses = 8
	java, f := t.checker.inspector(), &Finding{Kind: Exception}
	for e, last := exception, heap.Null; e != heap.Null && e != last && len(f.Threads) < mostCauses; e, last = t.askOf(e, "getCause", "java/lang/Throwable"), e {
		text := java.ClassOf(e).JavaName()
		if message := t.Java.Text(t.askOf(e, "getMessage", "java/lang/String")); message != "" {
			text += ": " + message
		}
		frames := java.Backtrace(vm.Get[heap.Ref](java, e, java.VM.Known.Backtrace))
		who := involve("", "caused by "+text, frames[:min(len(frames), mostFrames)])
		if e == exception {
			who.Thread, who.Does = t.name(), "throws "+text
			f.Summary, f.signature = who.Thread+" "+who.Does, java.ClassOf(e).Name+who.Place
		}
		f.Threads = append(f.Threads, who)
	}
	return f
}

// halt ends the execution as System.exit does.
func (t *thread) halt(status int32) {
	if t.checker.exited = true; status != 0 || t.checker.rules.ExitFails {
		t.checker.found = &Finding{
			Kind: Exception, Summary: fmt.Sprintf("%s exits with status %d", t.name(), status),
			Threads: []Involved{t.involved("exits")},
		}
	}
	t.stop()
}
