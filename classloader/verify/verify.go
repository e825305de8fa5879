// Package verify is the bytecode verifier of JVMS 4.10.
//
// Each method first meets the static constraints (static.go). Then its instructions are run on types (execute.go),
// either once, against the frames of its StackMapTable (typecheck.go), or, in old class files, until the frames
// stop changing (infer.go, subroutine.go).
//
// Class types are compared by name, and a class is loaded only when names alone cannot answer. Any object passes for an
// interface type, so invokeinterface must check its receiver when it runs. Monitors are not checked for balance.
// The rules about final superclasses and final methods belong to linking, not to this package.
package verify

import (
	"fmt"

	"actorjvm/classloader/bytecode"
	"actorjvm/classloader/classfile"
)

// Hierarchy loads classes through the defining loader of the class being verified.
type Hierarchy interface {
	// Lookup is never asked for an array. For the verified class's name it must give that very class.
	// Its errors pass through Class unchanged.
	Lookup(name string) (Type, error)
}

// Type is a loaded class or interface. Two values must be == exactly when they stand for the same class.
type Type interface {
	Name() string
	IsInterface() bool
	Super() Type       // nil for java/lang/Object
	SamePackage() bool // in the same run-time package as the class being verified
	Declares(name, descriptor string) (classfile.Flags, bool)
}

// Verification can take cubic time and quadratic space, so both are rationed, far above what compilers' output needs.
const (
	baseSteps        = 1 << 26 // for a class
	stepsPerCodeByte = 1 << 10
	maxStoredSlots   = 1 << 23 // in the frames of one method
)

// verifier keeps the first fault in err. Its methods stay harmless after one, so loops check once an instruction.
type verifier struct {
	file      *classfile.File
	pool      *classfile.Pool
	hierarchy Hierarchy
	names     names
	this      vtype
	steps     int
	inferring bool
	err       error
	refused   bool // err is the verifier's own, not the hierarchy's

	method   *classfile.Member
	code     *classfile.Code
	result   string // the method's result descriptor
	marks    []mark // by bci
	stored   int
	declared []declaredFrame // in order of bci

	bci   int
	in    bytecode.Instruction
	frame frame
	// localsChanged says that the exception handlers have not yet been shown the current locals.
	localsChanged bool

	// Scratch space.
	operands []vtype
	thrown   frame
}

// Class verifies a file that has passed the format checks. It fails with the hierarchy's error or with a
// *classfile.FormatError: a VerifyError, or, as in HotSpot, a ClassFormatError for a malformed table in a Code attribute.
//
// A hidden class has another name than its file's, which then means it in a Class entry, but another class in a descriptor.
func Class(name string, f *classfile.File, h Hierarchy) error {
	v := newVerifier(name, f, h)
	if f.Major >= classfile.Java6 {
		v.eachMethod(v.typeCheck)
		if f.Major > classfile.Java6 || !v.refused {
			return v.err
		}
		v.err = nil // version 50 may fall back on inference
	}
	v.eachMethod(v.infer)
	return v.err
}

func newVerifier(name string, f *classfile.File, h Hierarchy) *verifier {
	v := &verifier{file: f, pool: &f.Pool, hierarchy: h, names: newNames(), steps: baseSteps}
	v.this = v.classType(name)
	return v
}

func (v *verifier) eachMethod(checkFlow func()) {
	for i := 0; i < len(v.file.Methods) && v.err == nil; i++ {
		v.method = &v.file.Methods[i]
		if v.code = v.method.Code(); v.code == nil {
			continue
		}
		v.steps += stepsPerCodeByte * len(v.code.Bytes)
		v.stored = 0
		v.checkStatic()
		v.enterMethod()
		if v.err == nil {
			checkFlow()
		}
	}
}

// enterMethod makes the frame in which the method starts.
func (v *verifier) enterMethod() {
	v.bci = 0
	v.frame = frame{locals: v.frame.locals[:0], stack: v.frame.stack[:0]}
	switch {
	case v.method.Flags.Has(classfile.Static):
	case v.method.Name == "<init>" && v.file.Super != "":
		v.frame.thisUninitialized = true
		v.store(0, vtype{kind: uninitializedThis})
	default:
		v.store(0, v.this)
	}
	v.result = classfile.EachParameter(v.method.Descriptor, func(p string) { v.store(len(v.frame.locals), v.fieldType(p)) })
	v.localsChanged = true
}

// decode moves to the instruction at bci.
func (v *verifier) decode(bci int) bool {
	var err error
	v.bci = bci
	if v.in, err = bytecode.Decode(v.code.Bytes, bci); err != nil {
		v.fail("%v", err)
	}
	return v.spend(v.in.Length)
}

// spend accounts for work, and reports whether verification goes on.
func (v *verifier) spend(steps int) bool {
	if v.steps -= steps; v.steps < 0 {
		v.fail("Method is too complex to verify")
	}
	return v.err == nil
}

// reserve accounts for memory that stays in use until the method's end.
func (v *verifier) reserve(slots int) bool {
	if v.stored += slots; v.stored > maxStoredSlots {
		v.fail("Method is too large to verify")
	}
	return v.spend(slots)
}

func (v *verifier) fail(format string, args ...any) {
	v.refuse(classfile.VerifyError, fmt.Sprintf(format, args...), "")
}

func (v *verifier) malformed(format string, args ...any) {
	v.refuse(classfile.ClassFormatError, fmt.Sprintf(format, args...), "")
}

func (v *verifier) mismatch(headline string, found, wanted vtype) {
	v.refuse(classfile.VerifyError, headline, fmt.Sprintf("Type %s is not assignable to %s", v.show(found), v.show(wanted)))
}

func (v *verifier) refuse(class, headline, reason string) {
	if v.err != nil {
		return
	}
	message := fmt.Sprintf("%s\nException Details:\n  Location:\n    %s.%s%s @%d", headline, v.file.Name, v.method.Name, v.method.Descriptor, v.bci)
	if v.bci < len(v.code.Bytes) {
		message += ": " + bytecode.Op(v.code.Bytes[v.bci]).String()
	}
	if reason != "" {
		message += "\n  Reason:\n    " + reason
	}
	v.err, v.refused = &classfile.FormatError{Class: class, Message: message}, true
}
