//go:build !amd64

package shortcut

import "actorjvm/engine/vm"

func vectorShortcuts(string) []vm.Native { return nil }
