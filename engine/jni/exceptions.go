package jni

import (
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

func throw(e *env, a *arguments) (uint64, error) {
	e.setPending(e.object(a))
	return 0, nil
}

func throwNew(e *env, a *arguments) (uint64, error) {
	defer e.Release(e.Mark())
	class, message := e.reflected(a), a.address()
	object, err := e.instantiate(class)
	if err != nil {
		return statusOf(err)
	}
	exception := e.Keep(object)
	if message == 0 {
		_, err = e.CallSpecial(class, "<init>", "()V", vm.Bits(object))
	} else if object, err = e.NewStringOfModified(text(message)); err == nil {
		_, err = e.CallSpecial(class, "<init>", "(Ljava/lang/String;)V", vm.Bits(exception.Get()), vm.Bits(object))
	}
	e.setPending(exception.Get())
	return statusOf(err)
}

func exceptionOccurred(e *env, _ *arguments) (uint64, error) {
	return uint64(e.newLocal(e.pending())), nil
}

func exceptionCheck(e *env, _ *arguments) (uint64, error) {
	return vm.Bits(e.pending() != heap.Null), nil
}

func exceptionClear(e *env, _ *arguments) (uint64, error) {
	e.setPending(heap.Null)
	return 0, nil
}

func exceptionDescribe(e *env, a *arguments) (uint64, error) {
	if exception := e.pending(); exception != heap.Null {
		if _, err := e.CallVirtual("printStackTrace", "()V", vm.Bits(exception)); err != nil {
			e.Catch(err)
		}
	}
	return exceptionClear(e, a)
}

func fatalError(e *env, a *arguments) (uint64, error) {
	const aborted = int32(134) // as a shell reports SIGABRT
	message := "FATAL ERROR in native method: " + a.text()
	if _, frame := e.Place(); frame != nil {
		message += "\n\tat " + frame.String()
	}
	e.VM.Warn(message)
	_, err := e.CallStatic("java/lang/Shutdown", "halt0", "(I)V", vm.Bits(aborted))
	return 0, err
}
