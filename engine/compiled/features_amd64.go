package compiled

import "golang.org/x/sys/cpu"

// HasSHA reports whether the processor has the instructions for SHA-1 and SHA-256, which package cpu does not say.
func HasSHA() bool {
	const sha = 1 << 29
	return cpu.X86.HasAVX2 && extendedFeatures()&sha != 0 // AVX2 is in the same leaf, so that exists
}

// extendedFeatures is EBX of CPUID's leaf 7.
func extendedFeatures() uint32
