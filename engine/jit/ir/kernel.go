package ir

// KernelID names a hand-vectorised routine. Each takes an array and a byte offset into its elements,
// then a second such pair or two integers, and then a count.
type KernelID = int64

// The kernels. Those from Fill on write to their first array.
const (
	// Mismatch is the first of so many bytes in which two arrays differ, or -1.
	Mismatch KernelID = iota
	// MismatchMixed is the same for so many bytes that stand for chars, and the chars of the second array.
	MismatchMixed
	// FindByte is the first of so many bytes that equals Args[2], or -1.
	FindByte
	// FindChar is the same for a char, with the count and the result still in bytes.
	FindChar
	// FindBytes is the first of so many bytes at which the Args[5] bytes of the second array follow, or -1.
	// It is -2 if it has given up on a text with too many false starts.
	FindBytes
	// FindChars is the same for Args[5] chars, and FindBytesInChars for bytes that stand for chars.
	FindChars
	FindBytesInChars
	// CRC32 and CRC32C advance the register Args[2] over so many bytes. They need CarrylessMultiply.
	CRC32
	CRC32C
	// Adler32 does that for its two sums, over at most 2,000 bytes.
	Adler32
	// FindNegative is the first of so many bytes that is negative, or -1.
	FindNegative
	// Fill stores the 8-byte pattern Args[2] over so many bytes.
	Fill
	// Inflate widens so many bytes of the second array into chars of the first.
	Inflate
	// Compress narrows so many chars of the second array into bytes of the first, up to one that has
	// a bit of the mask Args[5], which is repeated four times. It gives how many it has done.
	Compress
	// CopyChecked copies so many bytes of references, up to one whose class says no to the type question Args[5].
	// It gives 1 if there is none. The arrays are different ones.
	CopyChecked
	// MultiplyAdd adds the second array times an int to the first, and gives the carry.
	// Args[4] is that int and the count of ints.
	MultiplyAdd
	// Multiply puts the product of Args[5] and the second array in the first, which is zero. Args[4] is their lengths.
	Multiply
	// EncryptBlock and DecryptBlock take one block of AES, by the Args[4] ints of round keys in Args[5]. They need AESRound.
	EncryptBlock
	DecryptBlock
	// SHA1 and SHA256 advance the state in the first array over one block. They need SHARound.
	SHA1
	SHA256
	KernelCount
)

// AdlerModulus is that of RFC 1950's sums.
const AdlerModulus = 65521
