package jni

import (
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

func monitorEnter(e *env, a *arguments) (uint64, error) {
	object := e.object(a)
	if object == heap.Null {
		return statusOf(vm.NullPointer())
	}
	e.Lock(object)
	return statusOf(nil)
}

func monitorExit(e *env, a *arguments) (uint64, error) {
	switch object := e.object(a); {
	case object == heap.Null:
		return statusOf(vm.NullPointer())
	case !e.Unlock(object):
		return statusOf(vm.NotOwner())
	}
	return statusOf(nil)
}
