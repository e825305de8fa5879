package main

// foreignOptions are HotSpot's options that ask for what ajvm does anyway, for what has no meaning here,
// or for what it cannot do. They are known so that existing launch scripts work, or fail for a clear reason.
func foreignOptions() []option {
	return []option{
		row("OmitStackTraceInFastThrow UnlockDiagnosticVMOptions UnlockExperimentalVMOptions", toggled, "", "", accept),
		row("-server -client -Xverify:remote", alone, "", "", accept),

		row(hotSpotTuning, anyValue, "", "", ignore),
		row("-noverify -Xnoclassgc -Xrs -Xdiag -Xfuture -Xdebug -Xcheck:jni -verbose:jni -verbose:module", alone, "", "", ignore),
		row("-Xshare: -Xverify: --illegal-access=", joined, "", "", ignore),

		row("-javaagent: -agentlib: -agentpath: -Xrun", joined, "", "", refuse("agents, debuggers or profilers that attach to the VM")),
		row("-XX:StartFlightRecording -XX:FlightRecorderOptions -XX:+FlightRecorder", joined, "", "", refuse("Flight Recorder")),
		row("-Xbootclasspath: -Xbootclasspath/p:", joined, "", "", refuse("replacing the JDK's classes")),
		row("-splash:", joined, "", "", refuse("splash screens")),
	}
}

const hotSpotTuning = `
	UseParallelOldGC UseZGC ZGenerational UseShenandoahGC UseEpsilonGC
	GCTimeRatio ConcGCThreads ParallelRefProcEnabled UseGCOverheadLimit
	G1HeapRegionSize G1ReservePercent G1NewSizePercent G1MaxNewSizePercent InitiatingHeapOccupancyPercent
	NewSize MaxNewSize TargetSurvivorRatio UseAdaptiveSizePolicy
	MinHeapFreeRatio MaxHeapFreeRatio SoftRefLRUPolicyMSPerMB ExplicitGCInvokesConcurrent
	MaxRAM MaxRAMPercentage MinRAMPercentage InitialRAMPercentage UseContainerSupport ThreadStackSize
	MetaspaceSize CompressedClassSpaceSize PermSize MaxPermSize
	UseCompressedOops UseCompressedClassPointers UseStringDeduplication StringTableSize AutoBoxCacheMax
	AlwaysPreTouch UseLargePages UseTransparentHugePages UseNUMA UseBiasedLocking
	CICompilerCount CompileThreshold CompileCommand
	MaxInlineLevel MaxInlineSize FreqInlineSize InitialCodeCacheSize OptimizeStringConcat
	SharedArchiveFile UsePerfData PerfDisableSharedMem DisableAttachMechanism NativeMemoryTracking
	ExitOnOutOfMemoryError CrashOnOutOfMemoryError OnOutOfMemoryError
	ErrorFile ShowCodeDetailsInExceptionMessages IgnoreUnrecognizedVMOptions`
