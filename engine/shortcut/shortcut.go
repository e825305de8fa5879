// Package shortcut does the library's digests, ciphers, checksums, codecs and powers with routines in Go.
// Each keeps the Java object's state exactly as the bytecode would need it, so the two may take turns on one object.
// See vm.ErrDeclined for how a case is left to the bytecode.
package shortcut

import (
	"actorjvm/engine/quickpow"
	"actorjvm/engine/vm"
)

// Set is one VM's shortcuts.
type Set struct {
	digests digests
	keys    keyCache
}

// Of lists the shortcuts of a class of the JDK.
func (s *Set) Of(class string) []vm.Native {
	switch class {
	case "sun/security/provider/DigestBase":
		return []vm.Native{vm.Func4("implCompressMultiBlock0", s.digests.compressBlocks)}
	case md5Class, sha1Class, sha256Class, sha512Class:
		return []vm.Native{vm.Proc3("implCompress0", s.digests.compressBlock)}
	case aesClass:
		return s.keys.blockShortcuts()
	case "com/sun/crypto/provider/ElectronicCodeBook":
		return []vm.Native{s.keys.mode("implECBEncrypt", encryptEach), s.keys.mode("implECBDecrypt", decryptEach)}
	case "com/sun/crypto/provider/CipherBlockChaining":
		return []vm.Native{s.keys.mode("implEncrypt", encryptChained), s.keys.mode("implDecrypt", decryptChained)}
	case "com/sun/crypto/provider/CounterMode":
		return []vm.Native{s.keys.mode("implCrypt", applyCounter)}
	case "java/util/zip/CRC32C":
		return crc32cShortcuts()
	case "java/lang/Math":
		return []vm.Native{vm.Func2("pow", func(_ *vm.Thread, x, y float64) (float64, error) { return quickpow.Pow(x, y), nil })}
	case "java/math/BigInteger":
		return []vm.Native{vm.Func3("oddModPow", modularPower)}
	}
	return vectorShortcuts(class)
}
