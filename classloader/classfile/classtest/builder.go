package classtest

import (
	"actorjvm/classloader/classfile/writer"
)

// Builder builds a class by hand.
type Builder = writer.Builder

// NewClass starts a public class of version 52.
func NewClass(name, super string) *Builder { return writer.NewClass(name, super) }

// U2 encodes two-byte items.
func U2(values ...uint16) []byte { return writer.U2(values...) }
