package pauselog

// A tagSet is the comma-separated tags of a line, as the tags decorator prints them. It is the zap logger's name.
type tagSet string

const (
	tagsGC          tagSet = "gc"
	tagsStart       tagSet = "gc,start"
	tagsAge         tagSet = "gc,age"
	tagsPhases      tagSet = "gc,phases"
	tagsPhasesStart tagSet = "gc,phases,start"
	tagsHeap        tagSet = "gc,heap"
	tagsHeapExit    tagSet = "gc,heap,exit"
	tagsMetaspace   tagSet = "gc,metaspace"
	tagsCPU         tagSet = "gc,cpu"
	tagsInit        tagSet = "gc,init"
	tagsTask        tagSet = "gc,task"
	tagsMarking     tagSet = "gc,marking"
	tagsPromotion   tagSet = "gc,promotion"
	tagsStall       tagSet = "gc,alloc"
	tagsSafepoint   tagSet = "safepoint"
	tagsLate        tagSet = "safepoint,late"
)

func loggedTagSets() []tagSet {
	return []tagSet{
		tagsGC, tagsStart, tagsAge, tagsPhases, tagsPhasesStart, tagsHeap, tagsHeapExit, tagsMetaspace, tagsCPU,
		tagsInit, tagsTask, tagsMarking, tagsPromotion, tagsStall, tagsSafepoint, tagsLate,
	}
}

// knownTags holds "late" and every tag of HotSpot 17 and 25, so that existing start scripts launch unchanged.
const knownTags = `
add age alloc annotation aot arguments array attach barrier biasedlocking blocks bot breakpoint bytecode cause cds
census class classhisto cleanup codecache compaction compilation condy constantpool constraints container
continuations coops cpu cset data datacreation dcmd decoder defaultmethods deoptimization dependencies director dump
dynamic ergo event exceptions exit fastlock finalizer fingerprint free freelist gc handshake hashtables heap
heapdump humongous ihop iklass indy init inlinecache inlining install interpreter itables jfr jit jmethod jni jvmci
jvmti lambda late library link liveness load loader logging malloc map mark marking membername memops metadata
metaspace methodcomparator methodhandles methodtrace mirror mmu module monitorinflation monitormismatch monitortable
native nestmates nmethod nmt normalize numa objecttagging obsolete oldobject oom oopmap oops oopstorage os owner
page pagesize parser patch path perf periodic phases plab placeholders preempt preorder preview promotion
protectiondomain ptrqueue purge record redefine ref refine region reloc remset resolve safepoint sampling scavenge
sealed setting smr stackbarrier stackmap stacktrace stackwalk start startup startuptime state stats streaming
stringdedup stringtable stubs subclass survivor suspend sweep symboltable system table task thread throttle time
timer tlab tracking training trimnative unload unmap unshareable update valuebasedclasses verification verify
vmmutex vmoperation vmthread vtables vtablestubs workgang`
