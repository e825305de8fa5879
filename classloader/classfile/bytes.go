package classfile

// Bytes is what f was parsed from.
func (f *File) Bytes() []byte { return f.Pool.data }
