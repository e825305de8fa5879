package jimage

import "bytes"

// The attributes of a location. The first four are offsets of strings.
const (
	moduleName = iota + 1
	parentName
	baseName
	extensionName
	contentOffset
	compressedSize
	contentSize
	attributeCount
)

type location [attributeCount]uint64

// location decodes a list of attributes: each is a byte holding its kind and size, then a big-endian value.
// A damaged list gives a location whose contents are out of range.
func (m *Image) location(slot uint32) location {
	var l location
	damaged := location{contentOffset: 1 << 63}
	if slot >= m.slots() || uint64(word(m.offsets, slot)) >= uint64(len(m.locations)) {
		return damaged
	}
	for b := m.locations[word(m.offsets, slot):]; len(b) > 0; {
		kind, end := b[0]>>3, int(b[0]&7)+2
		if kind == 0 {
			return l
		}
		if kind >= attributeCount || end > len(b) {
			break
		}
		for _, digit := range b[1:end] {
			l[kind] = l[kind]<<8 | uint64(digit)
		}
		b = b[end:]
	}
	return damaged
}

func (m *Image) text(offset uint64) []byte {
	text, _, _ := bytes.Cut(m.strings[min(offset, uint64(len(m.strings))):], []byte{0})
	return text
}

// appendName spells the location's path within its module.
func (m *Image) appendName(name []byte, l *location) []byte {
	if parent := m.text(l[parentName]); len(parent) > 0 {
		name = append(append(name, parent...), '/')
	}
	name = append(name, m.text(l[baseName])...)
	if extension := m.text(l[extensionName]); len(extension) > 0 {
		name = append(append(name, '.'), extension...)
	}
	return name
}

func (m *Image) contents(l *location) ([]byte, bool) {
	start, size, limit := l[contentOffset], l[contentSize], uint64(len(m.resources))
	if l[compressedSize] != 0 || start > limit || size > limit-start {
		return nil, false
	}
	return m.resources[start : start+size : start+size], true
}
