package classfile

import "strings"

// MaxDimensions is the most dimensions that an array type can have.
const MaxDimensions = 255

// CutType splits the first field descriptor off a list of them. It checks only the outline; first is "" if there is none.
func CutType(list string) (first, rest string) {
	end := Dimensions(list)
	if end == len(list) {
		return "", list
	}
	switch list[end] {
	case 'Z', 'B', 'C', 'S', 'I', 'J', 'F', 'D':
		return list[:end+1], list[end+1:]
	case 'L':
		end = strings.IndexByte(list, ';')
		return list[:end+1], list[end+1:]
	}
	return "", list
}

// Dimensions counts the leading brackets of a descriptor or class name.
func Dimensions(descriptor string) int {
	n := 0
	for n < len(descriptor) && descriptor[n] == '[' {
		n++
	}
	return n
}

// EachParameter calls visit with each parameter's descriptor, and returns the result's.
func EachParameter(method string, visit func(descriptor string)) (result string) {
	param, rest := CutType(strings.TrimPrefix(method, "("))
	for ; param != ""; param, rest = CutType(rest) {
		visit(param)
	}
	return strings.TrimPrefix(rest, ")")
}

// SplitDescriptor takes a method descriptor apart.
func SplitDescriptor(method string) (params []string, result string) {
	result = EachParameter(method, func(p string) { params = append(params, p) })
	return params, result
}

// Shape reduces a method descriptor to one letter a type: one of ZBCSIJFD, L for any reference, or V.
func Shape(method string) (params string, result byte) {
	letters := make([]byte, 0, 32)
	result = Letter(EachParameter(method, func(p string) { letters = append(letters, Letter(p)) }))
	return string(letters), result
}

// Letter is the first letter of a field or result descriptor, with L for an array.
func Letter(descriptor string) byte {
	if descriptor == "" || descriptor[0] == '[' {
		return 'L'
	}
	return descriptor[0]
}

// ClassNameOf is what a Class entry holds for the reference type of a descriptor. Any other text stays as it is.
func ClassNameOf(descriptor string) string {
	if strings.HasPrefix(descriptor, "L") && strings.HasSuffix(descriptor, ";") {
		return descriptor[1 : len(descriptor)-1]
	}
	return descriptor
}

// Wrapper is the wrapper class of a primitive kind.
func Wrapper(kind byte) string {
	return [...]string{
		'Z': "java/lang/Boolean", 'B': "java/lang/Byte", 'C': "java/lang/Character", 'S': "java/lang/Short",
		'I': "java/lang/Integer", 'J': "java/lang/Long", 'F': "java/lang/Float", 'D': "java/lang/Double",
	}[kind]
}

// Slots is the room that a value of a field or result descriptor takes among the locals or on the stack.
func Slots(descriptor string) int {
	switch descriptor {
	case "V":
		return 0
	case "J", "D":
		return 2
	}
	return 1
}

// ParameterSlots is the room that a method's parameters take, without a receiver.
func ParameterSlots(method string) int {
	n := 0
	EachParameter(method, func(p string) { n += Slots(p) })
	return n
}

// SourceName writes a field descriptor as Java source does: "[Ljava/lang/String;" is "java.lang.String[]".
func SourceName(fieldDescriptor string) string {
	n := Dimensions(fieldDescriptor)
	return elementName(fieldDescriptor[n:]) + strings.Repeat("[]", n)
}

func elementName(descriptor string) string {
	switch descriptor {
	case "Z":
		return "boolean"
	case "B":
		return "byte"
	case "C":
		return "char"
	case "S":
		return "short"
	case "I":
		return "int"
	case "J":
		return "long"
	case "F":
		return "float"
	case "D":
		return "double"
	case "V":
		return "void"
	}
	return strings.ReplaceAll(ClassNameOf(descriptor), "/", ".")
}

// ValidClassName reports whether a Class entry may hold name: a binary name in internal form, or an array descriptor.
func ValidClassName(name string) bool {
	if Dimensions(name) > 0 {
		return ValidFieldDescriptor(name)
	}
	return validBinaryName(name)
}

func validBinaryName(name string) bool {
	previous := byte('/')
	for i := range len(name) {
		c := name[i]
		if c == '.' || c == ';' || c == '[' || c == '/' && previous == '/' {
			return false
		}
		previous = c
	}
	return previous != '/'
}

// ValidFieldDescriptor checks the grammar of JVMS 4.3.2.
func ValidFieldDescriptor(descriptor string) bool {
	first, rest := CutType(descriptor)
	if first == "" || rest != "" {
		return false
	}
	n := Dimensions(first)
	return n <= MaxDimensions && (first[n] != 'L' || validBinaryName(first[n+1:len(first)-1]))
}

// ValidMethodDescriptor checks the grammar of JVMS 4.3.3.
func ValidMethodDescriptor(descriptor string) bool {
	valid, end := strings.HasPrefix(descriptor, "("), 1
	result := EachParameter(descriptor, func(p string) {
		valid = valid && ValidFieldDescriptor(p)
		end += len(p)
	})
	return valid && strings.HasPrefix(descriptor[end:], ")") && (result == "V" || ValidFieldDescriptor(result))
}

func validFieldName(name string) bool { return name != "" && !strings.ContainsAny(name, ".;[/") }

func validMethodName(name string) bool {
	return name == "<init>" || name == "<clinit>" || name != "" && !strings.ContainsAny(name, ".;[/<>")
}
