package jni

import (
	"slices"

	"golang.org/x/sys/unix"

	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

// function is a function of JNIEnv, which takes its arguments in order. Its error becomes the pending exception.
type function func(*env, *arguments) (uint64, error)

// status is a jint result.
type status int32

const (
	ok status = -iota
	failed
	detached
	badVersion
)

func (s status) bits() uint64 { return uint64(s) }

// statusOf is for functions that tell of an exception in their result too.
func statusOf(err error) (uint64, error) {
	if err != nil {
		return failed.bits(), err
	}
	return ok.bits(), nil
}

// The kinds of value, in the order in which the table has each family.
const (
	primitives = "ZBCSIJFD"
	values     = "L" + primitives
	results    = values + "V"
)

// functions is the table, in the order that the specification fixes.
func functions() []function {
	type list = []function
	return slices.Concat(
		make(list, 4),
		list{
			getVersion, making(defineClass), making(findClass),
			fromReflectedMethod, fromReflectedField, making(toReflectedMethod),
			making(getSuperclass), isAssignableFrom, making(toReflectedField),
			throw, throwNew, making(exceptionOccurred), exceptionDescribe, exceptionClear, fatalError,
			pushLocalFrame, popLocalFrame, newGlobalRef(global, (*heap.Heap).NewRoot), deleteGlobalRef, deleteLocalRef,
			isSameObject, making(newLocalRef), ensureLocalCapacity,
			making(allocObject), making(newObject(variadic)), making(newObject(inList)), making(newObject(inArray)),
			making(getObjectClass), isInstanceOf,
			getMethodID(false),
		},
		calls(virtual), calls(nonvirtual),
		list{getFieldID(false)}, each(values, getField), each(values, setField),
		list{getMethodID(true)}, calls(static),
		list{getFieldID(true)}, each(values, getField), each(values, setField),
		list{
			making(newString), getStringLength, getStringChars, releaseString,
			making(newStringUTF), getStringUTFLength, getStringUTFChars, releaseString,
			getArrayLength, making(newObjectArray), making(getObjectArrayElement), setObjectArrayElement,
		},
		each(primitives, newPrimitiveArray),
		slices.Repeat(list{getArrayElements}, len(primitives)), slices.Repeat(list{releaseArrayElements}, len(primitives)),
		slices.Repeat(list{getArrayRegion}, len(primitives)), slices.Repeat(list{setArrayRegion}, len(primitives)),
		list{
			registerNatives, unregisterNatives, monitorEnter, monitorExit, getJavaVM,
			getStringRegion, getStringUTFRegion, getArrayCritical, releaseArrayCritical, getStringChars, releaseString,
			newGlobalRef(weakGlobal, (*heap.Heap).NewWeakRoot), deleteGlobalRef, exceptionCheck,
			making(newDirectByteBuffer), getDirectBufferAddress, getDirectBufferCapacity,
			getObjectRefType, making(getModule), isVirtualThread, getStringUTFLength,
		},
	)
}

func each(kinds string, member func(kind byte) function) (family []function) {
	for _, kind := range []byte(kinds) {
		family = append(family, member(kind))
	}
	return family
}

// making adapts a function whose result is a new local reference.
func making(maker func(*env, *arguments) (heap.Ref, error)) function {
	return func(e *env, a *arguments) (uint64, error) {
		mark := e.Mark()
		object, err := maker(e, a)
		if e.Release(mark); err != nil {
			return 0, err
		}
		return uint64(e.newLocal(object)), nil
	}
}

// text reads a C string. Null reads as empty.
func text(at mem.Addr) string { return unix.BytePtrToString(mem.At[byte](at)) }

func (a *arguments) text() string { return text(a.address()) }

// report writes an optional result.
func report[T vm.Value](at mem.Addr, value T) {
	if at != 0 {
		*mem.At[T](at) = value
	}
}
