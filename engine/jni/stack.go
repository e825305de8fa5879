package jni

import "actorjvm/heap/mem"

// C's stack is the operating-system thread's, and running over its end is fatal. So a call into C that would
// start near that end throws StackOverflowError instead. Only Java code that C has called can be that deep.

// stackReserve is the room that a call into C can count on, or a quarter of a stack that is small.
const stackReserve = 256 << 10

// stackEnd is the reserve of a stack. The zero value holds no address.
type stackEnd struct{ bottom, size mem.Addr }

func (s stackEnd) holds(at mem.Addr) bool { return at-s.bottom < s.size }

// stackFinder is the C library's functions that tell where a thread's stack is.
type stackFinder struct{ self, getAttributes, getStack, destroy mem.Addr }

func findStackFinder() stackFinder {
	return stackFinder{
		process.Find("pthread_self"), process.Find("pthread_getattr_np"),
		process.Find("pthread_attr_getstack"), process.Find("pthread_attr_destroy"),
	}
}

// endOfOwnStack is zero if the C library cannot tell, as for the first thread when there is no /proc.
func (f stackFinder) endOfOwnStack(o *outgoing) stackEnd {
	// The results lie in o, which is not on Go's stack. It has far more room than a pthread_attr_t takes.
	bottom, size, attributes := &o.stack[0], &o.stack[1], uint64(mem.Of(&o.stack[2]))
	if int32(o.callWith(f.getAttributes, o.callWith(f.self, 0), attributes)) != 0 {
		return stackEnd{}
	}
	o.callWith(f.getStack, attributes, uint64(mem.Of(bottom)), uint64(mem.Of(size)))
	o.callWith(f.destroy, attributes)
	return stackEnd{mem.Addr(*bottom), mem.Addr(min(*size/4, stackReserve))}
}
