// Package zstream compresses and decompresses zlib (RFC 1950) and raw DEFLATE (RFC 1951) streams the way
// java.util.zip needs: the caller pushes pieces of input and output, and every call can be resumed by the next.
//
// The Deflater wraps klauspost/compress, so its output is valid but not zlib's byte for byte. The Inflater is written
// here, because Go's decompressors pull their input and hold output back until a block ends or their window fills.
//
// Neither type starts a goroutine or keeps a caller's slice, so the slices may point into a heap that moves.
// Neither is safe for concurrent use.
package zstream
