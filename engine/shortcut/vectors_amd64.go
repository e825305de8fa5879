package shortcut

import (
	"golang.org/x/sys/cpu"

	"actorjvm/engine/vm"
)

// vectorShortcuts are those that Go's library has no fast routine for. Without the instructions, the bytecode runs.
func vectorShortcuts(class string) []vm.Native {
	switch {
	case class == "com/sun/crypto/provider/GHASH" && cpu.X86.HasPCLMULQDQ && cpu.X86.HasSSSE3:
		return []vm.Native{vm.Proc5("processBlocks", ghashBlocks)}
	case class == "com/sun/crypto/provider/ChaCha20Cipher" && cpu.X86.HasAVX2:
		return []vm.Native{vm.Func2("implChaCha20Block", chachaKeyStream)}
	case class == "java/lang/Float" && cpu.X86.HasAVX2: // every processor with it has F16C
		return halfShortcuts()
	case class == "java/util/Base64$Encoder" && cpu.X86.HasAVX2:
		return []vm.Native{newAlphabets().encoder()}
	case class == "java/util/Base64$Decoder" && cpu.X86.HasAVX2:
		return []vm.Native{newAlphabets().decoder()}
	}
	return nil
}
