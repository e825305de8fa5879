package shortcut

import "golang.org/x/sys/cpu"

func hasWideAES() bool { return cpu.X86.HasAVX512VAES && cpu.X86.HasAVX512BW }

// encryptGroups and decryptGroups take one group or more.
//
//go:noescape
func encryptGroups(keys []uint32, to, from []byte)

//go:noescape
func decryptGroups(keys []uint32, to, from []byte)

// countGroups is counter mode, for a counter whose low half does not wrap round.
//
//go:noescape
func countGroups(keys []uint32, to, from []byte, high, low uint64)
