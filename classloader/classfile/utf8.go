package classfile

import "unicode/utf8"

// NextUnit decodes the first UTF-16 unit of modified UTF-8 (JVMS 4.4.7). A stray byte stands for itself, and is not ok.
func NextUnit(s string) (unit uint16, size int, ok bool) {
	lead := uint16(s[0])
	switch {
	case lead&0xE0 == 0xC0 && len(s) > 1 && !utf8.RuneStart(s[1]):
		return lead&0x1F<<6 | uint16(s[1]&0x3F), 2, true
	case lead&0xF0 == 0xE0 && len(s) > 2 && !utf8.RuneStart(s[1]) && !utf8.RuneStart(s[2]):
		return lead<<12 | uint16(s[1]&0x3F)<<6 | uint16(s[2]&0x3F), 3, true
	}
	return lead, 1, 0 < lead && lead < utf8.RuneSelf
}

func encodedSize(unit uint16) int {
	switch {
	case 0 < unit && unit < 0x80:
		return 1
	case unit < 0x800:
		return 2
	}
	return 3
}

// validUTF8 accepts overlong forms only from the old compilers that wrote them.
func validUTF8(s string, major uint16) bool {
	for s != "" {
		if encodedSize(uint16(s[0])) == 1 {
			s = s[1:]
			continue
		}
		unit, size, ok := NextUnit(s)
		if !ok || major >= Java4 && size != encodedSize(unit) {
			return false
		}
		s = s[size:]
	}
	return true
}

// DecodeUTF16 turns modified UTF-8 into the chars of a Java string.
func DecodeUTF16(modifiedUTF8 string) []uint16 {
	units := make([]uint16, 0, len(modifiedUTF8))
	for s := modifiedUTF8; s != ""; {
		unit, size, _ := NextUnit(s)
		units, s = append(units, unit), s[size:]
	}
	return units
}

// EncodeUTF16 turns the chars of a Java string into modified UTF-8.
func EncodeUTF16(units []uint16) string {
	text := make([]byte, EncodedLength(units))
	Encode(text, units)
	return string(text)
}

// EncodedLength counts the bytes that some chars take in modified UTF-8.
func EncodedLength[Unit byte | uint16](units []Unit) (length int) {
	for _, unit := range units {
		length += encodedSize(uint16(unit))
	}
	return length
}

// Encode writes that many bytes.
func Encode[Unit byte | uint16](to []byte, units []Unit) {
	for _, unit := range units {
		switch u := uint16(unit); encodedSize(u) {
		case 1:
			to[0], to = byte(u), to[1:]
		case 2:
			to[0], to[1], to = 0xC0|byte(u>>6), 0x80|byte(u&0x3F), to[2:]
		default:
			to[0], to[1], to[2], to = 0xE0|byte(u>>12), 0x80|byte(u>>6&0x3F), 0x80|byte(u&0x3F), to[3:]
		}
	}
}
