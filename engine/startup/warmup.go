package startup

import (
	"fmt"
	"strings"

	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// initialized are classes that most programs use, and whose initialisers depend on nothing that a program can change.
// A name that starts with a slash is in the package before it. A release may lack some.
const initialized = `
	sun/launcher/LauncherHelper jdk/internal/ref/CleanerFactory /Cleaner jdk/internal/misc/MethodFinder
	java/io/FileCleanable java/security/Permissions /BasicPermissionCollection
	java/nio/CharBuffer /HeapCharBuffer /charset/CoderResult java/nio/charset/StandardCharsets /CharsetDecoder
	java/lang/Long /Long$LongCache /Short /Void /Shutdown /Thread$State /StringUTF16 /CharacterData00
	java/lang/invoke/VarHandle /VarHandleGuards /VarHandleReferences /VarHandleInts /VarHandleLongs /TypeConvertingMethodAdapter$BoxHolder
	java/util/Formatter /Formatter$FormatSpecifier /Scanner /ServiceLoader /TimSort /TreeMap /StringJoiner /regex/Pattern
	java/util/regex/ASCII /Pattern$Qtype /Pattern$BitClass java/util/jar/Attributes$Name
	java/util/stream/Collectors /StreamOpFlag /FindOps$FindSink$OfInt /FindOps$FindSink$OfRef
	java/util/concurrent/TimeUnit /ThreadPoolExecutor /FutureTask /ConcurrentLinkedQueue /ForkJoinTask
	java/util/concurrent/locks/AbstractQueuedSynchronizer
	java/util/concurrent/atomic/AtomicBoolean /AtomicLong /AtomicReference /AtomicReferenceArray
	java/util/concurrent/locks/LockSupport java/math/BigInteger /RoundingMode
	java/time/Duration /Instant /LocalDateTime /ZoneOffset /temporal/ChronoField
	jdk/internal/math/FloatingDecimal /FDBigInteger /MathUtils /DoubleToDecimal jdk/internal/util/ByteArray sun/util/cldr/CLDRBaseLocaleDataMetaInfo`

// linked are classes whose lambdas and handles most programs use. They need not be initialised.
const linked = `
	java/util/Comparator /Map$Entry /ResourceBundle$Control /ResourceBundle$ResourceBundleProviderHelper /function/Function
	java/util/regex/Pattern /Pattern$CharPredicate /Pattern$BmpCharPredicate /CharPredicates
	java/util/stream/Collectors /ReferencePipeline /IntPipeline /MatchOps
	java/util/concurrent/CompletableFuture /FutureTask /ForkJoinTask /ConcurrentLinkedQueue
	java/util/concurrent/atomic/AtomicBoolean /AtomicReference /AtomicReferenceArray jdk/internal/util/ByteArray jdk/internal/vm/SharedThreadContainer
	java/text/DecimalFormatSymbols sun/util/cldr/CLDRLocaleProviderAdapter sun/util/locale/provider/JRELocaleProviderAdapter`

// readProperty answers the library while it warms up. A program may set a property before its first use
// of a class, so warming up may read only the switches for debugging the library itself.
func (m *Maker) readProperty(t *vm.Thread, _, name heap.Ref) (heap.Ref, error) {
	text := t.Text(name)
	if !hasPrefixAmong(text, "java.lang.invoke.", "jdk.internal.lambda.", "jdk.invoke.", "sun.reflect.", "jdk.reflect.",
		"jdk.disableSerialConstructorChecks", "jdk.traceVirtualThreadLocals") {
		m.trespasses = append(m.trespasses, fmt.Errorf("the library has read the property %s", text))
	}
	value, err := t.CallVirtual("getProperty", "(Ljava/lang/String;)Ljava/lang/String;", vm.Bits(t.VM.Heap.Deref(m.properties)), vm.Bits(name))
	return heap.Ref(value), err
}

// warmUp does what the first use of lambdas, concatenation and some common classes would.
func (m *Maker) warmUp(t *vm.Thread) error {
	// Where this class reads properties rather than saved copies, the launcher initialises it before any program runs.
	if _, err := t.BootClass("java/util/Locale"); err != nil {
		return err
	}
	rehearsal, err := t.VM.Area.Boot.Define(t, &classloader.Definition{Data: rehearsalFile()})
	if err != nil {
		return err
	}
	if err := rehearsal.Initialize(t); err != nil {
		return err
	}
	watcher, err := t.New(rehearsal) // unconstructed, so that any other way of reading it fails
	if err != nil {
		return err
	}
	h := t.VM.Heap
	m.properties = h.NewRoot(static(t, t.VM.Area.Boot.Loaded("java/lang/System"), "props"))
	setStatic(t, "java/lang/System", "props", watcher)
	defer func() { setStatic(t, "java/lang/System", "props", h.Deref(m.properties)) }()

	if err := eachClass(t, initialized, func(c *classloader.Class) error { return c.Initialize(t) }); err != nil {
		return err
	}
	if err := eachClass(t, linked, t.LinkAdapters); err != nil {
		return err
	}
	return rehearse(t, rehearsal)
}

func eachClass(t *vm.Thread, names string, do func(*classloader.Class) error) error {
	var pkg string
	for name := range strings.FieldsSeq(names) {
		if name[0] == '/' {
			name = pkg + name
		} else {
			pkg = classloader.PackageOf(name)
		}
		c, err := t.VM.Area.FindBootClass(t, name)
		if c != nil {
			err = do(c)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func rehearse(t *vm.Thread, c *classloader.Class) (err error) {
	for i := uint16(1); err == nil && int(i) < c.File.Pool.Len(); i++ {
		switch c.File.Pool.Tag(i) {
		case classfile.TagMethodHandle:
			_, err = t.Constant(c, i)
		case classfile.TagInvokeDynamic:
			err = t.RehearseCallSite(c, i)
		}
	}
	return err
}
