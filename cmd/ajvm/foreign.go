package main

import (
	"path"
	"strings"
)

// foreignOptions are HotSpot's options that ask for what ajvm does anyway, for what has no meaning here,
// or for what it cannot do. They are known so that existing launch scripts work, or fail for a clear reason.
func foreignOptions() []option {
	return []option{
		row("OmitStackTraceInFastThrow UnlockDiagnosticVMOptions UnlockExperimentalVMOptions", toggled, "", "", accept),
		row("IgnoreUnrecognizedVMOptions", toggled, "", "", toggle(func(c *commandLine) *bool { return &c.lenient })),
		row("-server -client -Xverify:remote --finalization=enabled", alone, "", "", accept),

		row("-noverify -Xnoclassgc -Xrs -Xdiag -Xfuture -Xdebug -Xcheck:jni -verbose:jni -verbose:module", alone, "", "", ignore),
		row("-Xshare: -Xverify: --illegal-access=", joined, "", "", ignore),

		row("-javaagent: -agentlib: -agentpath: -Xrun", joined, "", "", refuse("agents, debuggers or profilers that attach to the VM")),
		row("-XX:StartFlightRecording -XX:FlightRecorderOptions -XX:+FlightRecorder", joined, "", "", refuse("Flight Recorder")),
		row("-Xbootclasspath: -Xbootclasspath/p:", joined, "", "", refuse("replacing the JDK's classes")),
		row("-XX:OnOutOfMemoryError= -XX:OnError= -XX:+CrashOnOutOfMemoryError", joined, "", "",
			refuse("running a command or crashing on an error; it has -XX:+ExitOnOutOfMemoryError")),
		row("-XX:Flags= -XX:VMOptionsFile=", joined, "", "", refuse("these files of options; it has @FILE")),
		row("--finalization=disabled", alone, "", "", refuse("turning finalization off")),
		row("-splash:", joined, "", "", refuse("splash screens")),
	}
}

// isTuning reports whether an argument is one of HotSpot's thousand flags that steer only its own speed, footprint or diagnostics.
// They are known by family, so that a misspelling of one of ajvm's is still an error.
func isTuning(arg string) bool {
	flag, found := strings.CutPrefix(arg, "-XX:")
	name, _, hasValue := strings.Cut(flag, "=")
	bare := strings.TrimLeft(name, "+-")
	if !found || hasValue != (bare == name) {
		return false
	}
	for pattern := range strings.FieldsSeq(tuningFamilies) {
		if matches, _ := path.Match(pattern, bare); matches { // the patterns are well formed
			return true
		}
	}
	return false
}

const tuningFamilies = `
	UseZGC UseShenandoahGC UseEpsilonGC UseParallelOldGC UseParNewGC G1* Z[A-Z]* Shenandoah* Epsilon* *CMS* ParGC* ParallelRefProc*
	GC[A-Z]* ConcGCThreads *Adaptive* *PLAB* TLAB* ResizeTLAB MinTLABSize ZeroTLAB MarkStack* UseDynamicNumberOf*
	InitiatingHeapOccupancyPercent NewSize MaxNewSize OldSize MinHeapSize SoftMaxHeapSize *FreeRatio *Expansion ShrinkHeapInSteps
	TargetSurvivorRatio InitialSurvivorRatio InitialTenuringThreshold AlwaysTenure NeverTenure ScavengeBeforeFullGC UseCondCardMark
	SoftRefLRUPolicyMSPerMB ExplicitGCInvokesConcurrent* ClassUnloading* AggressiveHeap *ActAsServerClassMachine
	MaxRAM MinRAMPercentage *RAMFraction UseContainer* MetaspaceSize CompressedClassSpaceSize PermSize MaxPermSize
	UseCompressed* UseCompactObjectHeaders ObjectAlignmentInBytes CompactStrings *StringDeduplication* *TableSize
	AlwaysPreTouch* *LargePage* *HugePages UseHugeTLBFS *NUMA* AllocatePrefetch* Prefetch* TrimNativeHeapInterval *Contended*
	*BiasedLocking* LockingMode UseHeavyMonitors *RTM* Monitor* *ThreadPriorit* JavaPriority* *ThreadStackSize Stack*Pages

	C1* CI* Tier[0-9]* Compiler* CompileThreshold CompileCommand* CompilationMode BackgroundCompilation DontCompileHugeMethods *JVMCI*
	Inline[A-Z]* *InlineLevel *InlineSize MaxTrivialSize IncrementalInline* *Intrinsic *Intrinsics *Instruction *Instructions
	Optimize* Opto* Loop* UseLoop* *NodeLimit* Stress* EliminateA* EliminateNestedLocks Reduce*Zeroing RangeCheckElimination
	*TypeProfile* Per*Cutoff Per*TrapLimit TrustFinalNonStaticFields UseOnStackReplacement OnStackReplacePercentage
	UseSSE UseAES UseSHA UseFMA MaxVectorSize UseVector* UseCountedLoopSafepoints GuaranteedSafepointInterval SafepointTimeout*
	InitialCodeCacheSize CodeCache* *CodeHeapSize SegmentedCodeCache UseCodeCacheFlushing

	AOT* *SharedArchive* *SharedSpaces SharedClassListFile ArchiveClassesAtExit UsePerfData PerfD* DisableAttachMechanism
	StartAttachListener EnableDynamicAgentLoading NativeMemoryTracking ErrorFile* *CoredumpOnCrash Debug* PreserveFramePointer
	PrintFlags* PrintCommandLineFlags PrintVMOptions PrintWarnings PrintCodeCache PrintNMTStatistics PrintAssembly* PrintClassHistogram
	PrintConcurrentLocks DisplayVMOutput* LogCompilation LogVMOutput LogFile VerifyBeforeGC VerifyDuringGC CheckJNICalls MaxFDLimit
	BytecodeVerification* ShowCodeDetailsInExceptionMessages MaxJavaStackTraceDepth`
