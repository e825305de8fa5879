package zstream

// windowSize is how far back a match can reach.
const windowSize = 1 << 15

// The zlib header, read as one big-endian number (RFC 1950, 2.2).
const (
	headerDivisor     = 31
	headerDictionary  = 1 << 5
	headerLevelShift  = 6
	headerMethodShift = 8
	headerWindowShift = 12

	methodDeflate = 8
	maxWindowCode = 7 // 2^(7+8) bytes
)

// A DataError says in zlib's words why a stream is corrupt. Java throws it as a DataFormatException.
type DataError string

func (e DataError) Error() string { return string(e) }

// A UsageError reports a wrong argument or a call at the wrong time. Java throws it as an IllegalArgumentException.
type UsageError string

func (e UsageError) Error() string { return string(e) }

// lastWindow returns the part of data that a match can still reach.
func lastWindow(data []byte) []byte { return data[max(len(data)-windowSize, 0):] }
