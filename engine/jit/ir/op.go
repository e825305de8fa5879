package ir

// Op is an operation.
type Op uint8

// The operations. Arithmetic takes its width and sort from the value's Type.
const (
	Invalid Op = iota

	// These three are in no block.
	Const   // Aux is the bits; a reference is null or pinned
	Root    // the object in heap.Root(Aux)
	Virtual // an allocation that was removed; see Snapshot

	Param // Aux is its number
	Phi
	Caught // the exception of the call that ends the predecessor

	Add
	Sub
	Mul
	Div // an integer divisor is not zero
	Rem // Aux may be NearestQuotient
	Shl
	Shr
	Ushr
	And
	Or
	Xor
	RotateLeft
	MulHigh // the upper half of a signed product of longs, or in a VectorPlan of ints
	Neg
	FusedMultiplyAdd
	Abs // of a float or a double
	Min // of the same, as Math has it
	Max
	Sqrt
	Round  // to an integer, in the direction Aux
	ToHalf // the 16 bits of a float of half precision
	FromHalf
	LeadingZeros
	TrailingZeros
	BitCount
	ReverseBytes
	CompressBits // by the mask Args[1]
	ExpandBits
	CarrylessMultiply // only kernels use these three
	AESRound
	SHARound
	Convert // by Java's rules
	Narrow  // an int to Kind, and back
	Bitcast
	Compare // -1, 0 or 1, and Aux for a NaN
	Select  // Args[2] if Cond holds of Args[0] and Args[1], else Args[3]

	ClassOf     // the class id of an object
	Length      // of an array
	RecordField // 32 bits at offset Aux of a class id's classloader.Record
	Answer      // of a class id to a type question, 1 or 0
	Self        // the current java.lang.Thread
	Ready       // 1 if this thread may use Subject without initialising it

	// The address is the object Args[0] plus Aux, plus Args[1] shifted by Scale.
	Load
	Store           // Args[2]
	CompareAndSwap  // Args[3] for Args[2]; gives 1 or 0
	CompareExchange // the same; gives what it found
	FetchAdd        // Args[2]
	Exchange        // Args[2]
	Copy            // Args[4] bytes to array Args[0] at byte Args[1] from array Args[2] at byte Args[3]
	Kernel          // the routine Aux, a KernelID, on arrays that the arguments have been checked against
	VectorLoop      // see VectorPlan; like a call, it keeps no register
	Outcome         // reduction Aux of the VectorLoop just before
	Count           // adds one to the 32 bits at the address Aux, and may give the sum
	NoteReceiver    // counts a class id in the regcode.Site at Aux; gives 0 if the site has room for it but lacks it
	Fence           // Mode
	Clock           // the nanoseconds of the kernel's clock Args[0], from the C function at Aux; it keeps no register
	Pause
	KeepAlive

	New      // of Subject
	NewArray // of Subject, with Args[0] elements
	Lock
	Unlock
	Notify // does nothing if nobody waits in the monitor that the thread entered last; gives 1 if so
	Poll
	Hot       // tells the VM that a method or a loop has counted another batch
	Guard     // leaves by Blame unless Cond holds
	LoopEntry // holds the state ahead of a loop, for guards that are moved there if it has a Blame; Aux is 1 if it is meant for long runs
	Execute   // has the interpreter run the instruction
	Fault     // gives the exception that the instruction raises, which is of Subject; its message depends on Args[0] and Args[1]
	Call      // of method Aux; see Dispatch and Landing

	// Terminators.
	Jump
	Branch  // to the first successor if Cond holds
	Switch  // to the successor Table[Args[0]]
	Invoked // follows a call; its exception goes to the second successor
	Return
	Throw // to the caller
	Trap  // leaves by Blame, to run the instruction or else to throw Args[0] from it

	opCount
)

// The values of Round's Aux.
const (
	ToNearest = iota
	Down
	Up
)

// NearestQuotient makes a Rem of doubles that of IEEE 754.
const NearestQuotient = 1

// Dispatch says how a Call finds its method.
type Dispatch uint8

// The ways of dispatch.
const (
	Direct          Dispatch = iota
	ByReceiver               // what the first argument's class selects for method Aux
	ByID                     // the last argument is the method's id, and is not passed
	ByReceiverAndID          // both: that id is the resolved method
)

// Landing says where a Call's exception goes.
type Landing uint8

// The landings.
const (
	Unwinds     Landing = iota // to the caller: no handler here could catch it
	Deoptimizes                // to the interpreter: it has never happened
	Lands                      // to the block's second successor
)

type traits uint8

const (
	// pure operations depend on their arguments alone, and do nothing else.
	pure traits = 1 << iota
	commutes
	// removable operations may go if nothing uses their result.
	removable
	// barrier operations let no load be reused or hoisted across them.
	barrier
	// dereferences marks pure operations that need their argument's checks to have passed.
	dereferences

	arithmetic = pure | removable
)

var table = [opCount]struct {
	name   string
	traits traits
}{
	Invalid: {"Invalid", 0}, Const: {"Const", 0}, Root: {"Root", 0}, Virtual: {"Virtual", 0},
	Param: {"Param", removable}, Phi: {"Phi", removable}, Caught: {"Caught", removable},

	Add: {"Add", arithmetic | commutes}, Sub: {"Sub", arithmetic}, Mul: {"Mul", arithmetic | commutes},
	Div: {"Div", arithmetic}, Rem: {"Rem", arithmetic},
	Shl: {"Shl", arithmetic}, Shr: {"Shr", arithmetic}, Ushr: {"Ushr", arithmetic},
	And: {"And", arithmetic | commutes}, Or: {"Or", arithmetic | commutes}, Xor: {"Xor", arithmetic | commutes},
	RotateLeft: {"RotateLeft", arithmetic}, MulHigh: {"MulHigh", arithmetic | commutes},
	FusedMultiplyAdd: {"FusedMultiplyAdd", arithmetic},
	Neg:              {"Neg", arithmetic}, Abs: {"Abs", arithmetic}, Sqrt: {"Sqrt", arithmetic}, Round: {"Round", arithmetic},
	Min: {"Min", arithmetic}, Max: {"Max", arithmetic}, ToHalf: {"ToHalf", arithmetic}, FromHalf: {"FromHalf", arithmetic},
	LeadingZeros: {"LeadingZeros", arithmetic}, TrailingZeros: {"TrailingZeros", arithmetic},
	BitCount: {"BitCount", arithmetic}, ReverseBytes: {"ReverseBytes", arithmetic}, CarrylessMultiply: {"CarrylessMultiply", arithmetic},
	AESRound: {"AESRound", arithmetic}, SHARound: {"SHARound", arithmetic},
	CompressBits: {"CompressBits", arithmetic}, ExpandBits: {"ExpandBits", arithmetic},
	Convert: {"Convert", arithmetic}, Narrow: {"Narrow", arithmetic}, Bitcast: {"Bitcast", arithmetic},
	Compare: {"Compare", arithmetic}, Select: {"Select", arithmetic},

	ClassOf: {"ClassOf", arithmetic | dereferences}, Length: {"Length", arithmetic | dereferences},
	RecordField: {"RecordField", arithmetic}, Answer: {"Answer", arithmetic | dereferences},
	Self: {"Self", arithmetic}, Ready: {"Ready", removable | barrier},

	Load: {"Load", removable}, Store: {"Store", 0},
	CompareAndSwap: {"CompareAndSwap", barrier}, CompareExchange: {"CompareExchange", barrier},
	FetchAdd: {"FetchAdd", barrier}, Exchange: {"Exchange", barrier},
	Copy: {"Copy", 0}, Kernel: {"Kernel", 0}, VectorLoop: {"VectorLoop", barrier}, Outcome: {"Outcome", removable},
	Count: {"Count", 0}, NoteReceiver: {"NoteReceiver", 0}, Fence: {"Fence", barrier},
	Clock: {"Clock", barrier}, Pause: {"Pause", barrier}, KeepAlive: {"KeepAlive", 0},

	New: {"New", removable}, NewArray: {"NewArray", 0}, Lock: {"Lock", barrier}, Unlock: {"Unlock", 0}, Notify: {"Notify", 0},
	Poll: {"Poll", 0}, Hot: {"Hot", 0}, Guard: {"Guard", 0}, LoopEntry: {"LoopEntry", 0},
	Execute: {"Execute", barrier}, Fault: {"Fault", removable | barrier}, Call: {"Call", barrier},

	Jump: {"Jump", 0}, Branch: {"Branch", 0}, Switch: {"Switch", 0}, Invoked: {"Invoked", 0},
	Return: {"Return", 0}, Throw: {"Throw", 0}, Trap: {"Trap", 0},
}

func (op Op) String() string { return table[op].name }

// IsPure reports whether op depends on its arguments alone, and does nothing else.
func (op Op) IsPure() bool { return table[op].traits&pure != 0 }

// Commutes reports whether op's two arguments may be swapped.
func (op Op) Commutes() bool { return table[op].traits&commutes != 0 }

// Dereferences reports whether a pure op is safe only after the checks of its first argument.
func (op Op) Dereferences() bool { return table[op].traits&dereferences != 0 }
