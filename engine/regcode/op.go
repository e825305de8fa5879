package regcode

// Op is an operation. A is the result unless the comment says otherwise.
type Op uint8

// The operations that translation makes.
const (
	// Slow sends the interpreter to the general form of the instruction's Base.
	Slow Op = iota

	Move  // A = B
	Const // A = the 64 bits of X and Y; a reference is null or pinned

	// A = B op C. The four groups have the same order.
	IAdd
	ISub
	IMul
	IDiv
	IRem
	IShl
	IShr
	IUshr
	IAnd
	IOr
	IXor
	LAdd
	LSub
	LMul
	LDiv
	LRem
	LShl
	LShr
	LUshr
	LAnd
	LOr
	LXor
	// A = B op Y. A divisor is not zero.
	IAddImm
	ISubImm
	IMulImm
	IDivImm
	IRemImm
	IShlImm
	IShrImm
	IUshrImm
	IAndImm
	IOrImm
	IXorImm
	LAddImm
	LSubImm
	LMulImm
	LDivImm
	LRemImm
	LShlImm
	LShrImm
	LUshrImm
	LAndImm
	LOrImm
	LXorImm

	FAdd
	FSub
	FMul
	FDiv
	FRem
	DAdd
	DSub
	DMul
	DDiv
	DRem
	LCmp
	FCmpL
	FCmpG
	DCmpL
	DCmpG

	// A = op B, in bytecode's order.
	INeg
	LNeg
	FNeg
	DNeg
	I2L
	I2F
	I2D
	L2I
	L2F
	L2D
	F2I
	F2L
	F2D
	D2I
	D2L
	D2F
	I2B
	I2C
	I2S

	// Jump X bytes if B op C, on 32 bits.
	IfEq
	IfNe
	IfLt
	IfGe
	IfGt
	IfLe
	// Jump X bytes if B op Y.
	IfEqImm
	IfNeImm
	IfLtImm
	IfGeImm
	IfGtImm
	IfLeImm
	Goto
	Loop   // a Goto that polls and counts; every cycle of jumps has one
	Switch // on B, by Site.Cases
	Return // B; X is the frame's size
	ReturnVoid
	Throw // B

	ArrayLength // of B
	// A = B[C]
	LoadByte
	LoadChar
	LoadShort
	Load32
	Load64
	// B[C] = A
	Store8
	Store16
	Store32
	Store64
	StoreRef

	MonitorEnter // B
	MonitorExit  // B

	// These need the constant pool, so each starts out Slow.
	LoadConstant
	GetField // of B
	PutField // of B, from C
	GetStatic
	PutStatic // from C
	New
	NewArray      // of B elements; C is the letter of a primitive element type, or zero
	NewMultiArray // of Site.Args
	CheckCast     // B
	InstanceOf    // B
	// Calls pass Site.Args, of which B and C repeat the first two.
	InvokeStatic
	InvokeSpecial
	InvokeVirtual
	InvokeInterface
	InvokeDynamic

	Native            // calls the method's Go function on Site.Args
	RegisterFinalizer // of B, if its class has a finalizer
	Freeze            // the final fields of B, at the end of its constructor; only for a memory that is not direct
	Leave             // ends a boundary frame

	firstQuick
)

// The operations that quickening makes.
const (
	LoadRoot Op = firstQuick + iota // A = root X

	// Fields at offset X.
	GetByte
	GetChar
	GetShort
	Get32
	Get64
	PutBoolean
	Put8
	Put16
	Put32
	Put64
	PutRef
	PutVolatile32
	PutVolatile64
	PutVolatileRef
	// Static fields X bytes from the heap's base.
	GetStaticByte
	GetStatic32
	GetStatic64
	PutStatic32
	PutStatic64
	PutStaticRef

	// X is a class id.
	NewQuick      // Y is the size in words
	NewArrayQuick // Y is the element shift
	CheckCastQuick
	InstanceOfQuick

	// Calls of X arguments.
	CallStatic      // Site.Target
	CallBound       // the same, after a null check
	CallVirtual     // what the receiver selects for Site.Target, whose id is Y
	CallAppendix    // Site.Target, with root Site.Appendix as one more argument
	CallBasic       // the lambda form of method handle B
	CallLinked      // the method of the MemberName in register Y
	CallLinkedBound // the same, after a null check
	CallLinkedVirtual
	InitObject // Object.<init>, which does nothing unless B has a finalizer
)

// ImmediateStep turns an integer operation into its form with a constant.
const ImmediateStep = IAddImm - IAdd

// traits are what analyses need to know of an operation.
type traits uint16

const (
	readsA traits = 1 << iota
	readsB
	readsC
	readsArgs
	jumps // to X
	ends  // never reaches the next instruction
	throws
)

func (op Op) traits() traits {
	switch {
	case op == IDiv || op == IRem || op == LDiv || op == LRem:
		return readsB | readsC | throws
	case op >= IAdd && op <= LXor, op >= FAdd && op <= DCmpG:
		return readsB | readsC
	case op == Move, op >= IAddImm && op <= LXorImm, op >= INeg && op <= I2S:
		return readsB
	case op >= IfEq && op <= IfLe:
		return readsB | readsC | jumps
	case op >= IfEqImm && op <= IfLeImm:
		return readsB | jumps
	case op >= LoadByte && op <= Load64, op == PutField:
		return readsB | readsC | throws
	case op >= Store8 && op <= StoreRef:
		return readsA | readsB | readsC | throws
	case op.IsInvoke(), op == NewMultiArray, op == Native:
		return readsArgs | throws
	}
	switch op {
	case Goto, Loop:
		return jumps | ends
	case Switch, Return:
		return readsB | ends
	case ReturnVoid, Leave:
		return ends
	case Throw:
		return readsB | ends | throws
	case ArrayLength, MonitorEnter, MonitorExit, GetField, NewArray, CheckCast, InstanceOf, RegisterFinalizer:
		return readsB | throws
	case Freeze:
		return readsB
	case PutStatic:
		return readsC | throws
	case LoadConstant, GetStatic, New:
		return throws
	}
	return 0
}

// IsInvoke reports whether op is one of the five calls.
func (op Op) IsInvoke() bool { return op >= InvokeStatic && op <= InvokeDynamic }
