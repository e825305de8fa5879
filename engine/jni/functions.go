package jni

import (
	"slices"

	"actorjvm/heap"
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

// entry is a function in the table. A quick one is tried as quick code first.
type entry struct {
	serve function
	quick bool
}

func entries(quick bool, functions []function) (list []entry) {
	for _, f := range functions {
		list = append(list, entry{f, quick})
	}
	return list
}

func quick(functions ...function) []entry { return entries(true, functions) }
func slow(functions ...function) []entry  { return entries(false, functions) }

// functions is the table, in the order that the specification fixes.
func functions() []entry {
	forEachPrimitive := func(f function) []entry { return slices.Repeat(quick(f), len(primitives)) }
	fields := slices.Concat(slices.Repeat(quick(getField), len(values)), quick(each(values, setField)...))
	return slices.Concat(
		make([]entry, 4),
		slow(getVersion, making(defineClass), making(findClass), fromReflectedMethod, fromReflectedField, making(toReflectedMethod)),
		slow(making(getSuperclass), isAssignableFrom, making(toReflectedField)),
		slow(throw, throwNew), quick(exceptionOccurred), slow(exceptionDescribe), quick(exceptionClear), slow(fatalError),
		quick(pushLocalFrame, popLocalFrame), slow(newGlobalRef(global, (*heap.Heap).NewRoot), deleteGlobalRef),
		quick(deleteLocalRef, isSameObject, newLocalRef, ensureLocalCapacity),
		slow(making(allocObject), making(newObject(variadic)), making(newObject(inList)), making(newObject(inArray))),
		quick(getObjectClass, isInstanceOf),
		slow(getMethodID(false)), slow(calls(virtual)...), slow(calls(nonvirtual)...), slow(getFieldID(false)), fields,
		slow(getMethodID(true)), slow(calls(static)...), slow(getFieldID(true)), fields,
		slow(making(newString)), quick(getStringLength, getStringChars, releaseString),
		quick(newStringUTF, getStringUTFLength, getStringUTFChars, releaseString),
		quick(getArrayLength), slow(making(newObjectArray)), quick(getObjectArrayElement, setObjectArrayElement),
		quick(each(primitives, newPrimitiveArray)...),
		forEachPrimitive(getArrayElements), forEachPrimitive(releaseArrayElements),
		forEachPrimitive(getArrayRegion), forEachPrimitive(setArrayRegion),
		slow(registerNatives, unregisterNatives, monitorEnter, monitorExit, getJavaVM),
		quick(getStringRegion, getStringUTFRegion, getArrayCritical, releaseArrayCritical, getStringChars, releaseString),
		slow(newGlobalRef(weakGlobal, (*heap.Heap).NewWeakRoot), deleteGlobalRef), quick(exceptionCheck),
		slow(making(newDirectByteBuffer)), quick(getDirectBufferAddress, getDirectBufferCapacity, getObjectRefType),
		slow(making(getModule), isVirtualThread), quick(getStringUTFLength),
	)
}

func each(kinds string, member func(kind byte) function) (family []function) {
	for _, kind := range []byte(kinds) {
		family = append(family, member(kind))
	}
	return family
}

// making adapts a function that is not quick, and whose result is a new local reference.
func making(maker func(*env, *arguments) (heap.Ref, error)) function {
	return func(e *env, a *arguments) (uint64, error) {
		return e.makeInGo(func() (heap.Ref, error) { return maker(e, a) })
	}
}
