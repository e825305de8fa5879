package compiled

import (
	"encoding/hex"
	"testing"
)

func TestDecodingAccesses(t *testing.T) {
	for _, c := range []struct {
		text, bytes string
		loaded      byte
	}{
		{"mov ecx, [rax]", "8b08", 1},
		{"mov r9, [r14+rbx*8+16]", "4d8b4cde10", 9},
		{"movsx edx, byte [rbp+0x1000]", "0fbe9500100000", 2},
		{"movzx r8d, word [rcx*2]", "440fb7044d00000000", 8},
		{"mov word [rax], 7", "66c7000700", noRegister},
		{"mov qword [r13], 7", "49c7450007000000", noRegister},
		{"cmp byte [rsi], 1", "803e01", noRegister},
		{"test dword [rsi], 1", "f70601000000", noRegister},
		{"neg dword [rsi]", "f71e", noRegister},
		{"lock cmpxchg [rdx], rcx", "f0480fb10a", noRegister},
		{"movsd xmm9, [rax+8]", "f2440f104808", noRegister},
		{"vmovdqu ymm0, [rdi]", "c5fe6f07", noRegister},
		{"vpinsrd xmm0, xmm0, [r8], 1", "c4c379220001", noRegister},
		{"rep movsb", "f3a4", noRegister},
	} {
		var code [longestInstruction]byte
		want, err := hex.Decode(code[:], []byte(c.bytes))
		if length, loaded := decodeAccess(&code); err != nil || length != want || loaded != c.loaded {
			t.Errorf("%s: %d bytes, loading register %d (%v)", c.text, length, loaded, err)
		}
	}
}
