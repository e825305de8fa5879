//go:build !amd64

package shortcut

import "actorjvm/engine/vm"

func vectorShortcuts(string) []vm.Native { return nil }

func hasWideAES() bool { return false }

func encryptGroups([]uint32, []byte, []byte) { panic("shortcut: no wide AES") }

func decryptGroups([]uint32, []byte, []byte) { panic("shortcut: no wide AES") }

func countGroups([]uint32, []byte, []byte, uint64, uint64) { panic("shortcut: no wide AES") }
