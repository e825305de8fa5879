package shortcut

import "golang.org/x/sys/cpu"

func hasWideAES() bool { return cpu.X86.HasAVX512VAES && cpu.X86.HasAVX512BW }

// encryptGroups and decryptGroups take one group or more.
//
//go:noescape
func encryptGroups(keys []uint32, to, from []byte)

//go:noescape
func decryptGroups(keys []uint32, to, from []byte)
