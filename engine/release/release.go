// Package release holds, as data, what the VM must do differently for the class libraries of JDK 17, 21 and 25.
// No other package compares version numbers. A native whose signature differs between releases needs no entry:
// each form is declared, and the class file picks one.
package release

// Release is the private contract between one JDK's library and its VM.
type Release struct {
	Feature int

	// ThreadHolder is the field of a Thread whose object has its status, priority, daemon flag and stack size.
	// If it is empty, the Thread has them itself.
	ThreadHolder string
	// GroupsListThreads says that a ThreadGroup must be told of each thread that the VM makes.
	GroupsListThreads bool
	// MirrorsDescribe says that a Class reads its modifiers, and whether it is primitive, from fields.
	MirrorsDescribe bool
	// FrameMember is the field of a StackFrameInfo that leads to its method.
	FrameMember string
	// WalkModes gives the library's names for the bits of a stack walk that the VM acts on.
	WalkModes map[string]int32
	// AddressBuffer is the descriptor of DirectByteBuffer's constructor for an address and a capacity.
	AddressBuffer string
	// Main says how the launcher reports the main method that it has chosen.
	Main MainReport
	// SourceTrees says that a program in a source file may use the source files around it.
	SourceTrees bool
	// NumbersLambdas says that the name of a lambda's class ends with a serial number.
	NumbersLambdas bool
	// Moved lists the natives that are JDK 17's under another name or in another class.
	Moved func(class string) []Move
}

// The bits of a stack walk's mode.
const (
	WalkClassesOnly   = 0x2
	WalkFindingCaller = 0x4
	WalkShowHidden    = 0x20
)

// MainReport names the static fields of LauncherHelper that describe the main method.
// Without any, it is static and takes the arguments.
type MainReport struct {
	// Bits is an int: 1 if the method takes no arguments, plus 2 if it is not static.
	Bits string
	// IsStatic and NoArguments are booleans.
	IsStatic, NoArguments string
}

// Supported names the releases, for messages.
const Supported = "17, 21 or 25"

// Of describes a feature release. Each is given by how it differs from the one before.
func Of(feature int) (r Release, supported bool) {
	r = Release{
		Feature: 17, GroupsListThreads: true, FrameMember: "memberName", AddressBuffer: "(JI)V", NumbersLambdas: true,
		WalkModes: map[string]int32{
			"FILL_CLASS_REFS_ONLY": WalkClassesOnly, "GET_CALLER_CLASS": WalkFindingCaller, "SHOW_HIDDEN_FRAMES": WalkShowHidden,
		},
		Moved: func(string) []Move { return nil },
	}
	if feature >= 21 {
		r.Feature, r.ThreadHolder, r.GroupsListThreads, r.NumbersLambdas = 21, "holder", false, false
		r.AddressBuffer, r.Main, r.Moved = "(JJ)V", MainReport{Bits: "mainType"}, movedSince17
	}
	if feature >= 25 {
		r.Feature, r.MirrorsDescribe, r.FrameMember = 25, true, "classOrMemberName"
		r.WalkModes = map[string]int32{"CLASS_INFO_ONLY": WalkClassesOnly, "SHOW_HIDDEN_FRAMES": WalkShowHidden}
		r.Main = MainReport{IsStatic: "isStaticMain", NoArguments: "noArgMain"}
		r.SourceTrees = true
	}
	return r, r.Feature == feature
}
