package bytecode

// The opcodes of JVMS 6.5, in numerical order.
const (
	Nop Op = iota
	AconstNull
	IconstM1
	Iconst0
	Iconst1
	Iconst2
	Iconst3
	Iconst4
	Iconst5
	Lconst0
	Lconst1
	Fconst0
	Fconst1
	Fconst2
	Dconst0
	Dconst1
	Bipush
	Sipush
	Ldc
	LdcW
	Ldc2W
	Iload
	Lload
	Fload
	Dload
	Aload
	Iload0
	Iload1
	Iload2
	Iload3
	Lload0
	Lload1
	Lload2
	Lload3
	Fload0
	Fload1
	Fload2
	Fload3
	Dload0
	Dload1
	Dload2
	Dload3
	Aload0
	Aload1
	Aload2
	Aload3
	Iaload
	Laload
	Faload
	Daload
	Aaload
	Baload
	Caload
	Saload
	Istore
	Lstore
	Fstore
	Dstore
	Astore
	Istore0
	Istore1
	Istore2
	Istore3
	Lstore0
	Lstore1
	Lstore2
	Lstore3
	Fstore0
	Fstore1
	Fstore2
	Fstore3
	Dstore0
	Dstore1
	Dstore2
	Dstore3
	Astore0
	Astore1
	Astore2
	Astore3
	Iastore
	Lastore
	Fastore
	Dastore
	Aastore
	Bastore
	Castore
	Sastore
	Pop
	Pop2
	Dup
	DupX1
	DupX2
	Dup2
	Dup2X1
	Dup2X2
	Swap
	Iadd
	Ladd
	Fadd
	Dadd
	Isub
	Lsub
	Fsub
	Dsub
	Imul
	Lmul
	Fmul
	Dmul
	Idiv
	Ldiv
	Fdiv
	Ddiv
	Irem
	Lrem
	Frem
	Drem
	Ineg
	Lneg
	Fneg
	Dneg
	Ishl
	Lshl
	Ishr
	Lshr
	Iushr
	Lushr
	Iand
	Land
	Ior
	Lor
	Ixor
	Lxor
	Iinc
	I2l
	I2f
	I2d
	L2i
	L2f
	L2d
	F2i
	F2l
	F2d
	D2i
	D2l
	D2f
	I2b
	I2c
	I2s
	Lcmp
	Fcmpl
	Fcmpg
	Dcmpl
	Dcmpg
	Ifeq
	Ifne
	Iflt
	Ifge
	Ifgt
	Ifle
	IfIcmpeq
	IfIcmpne
	IfIcmplt
	IfIcmpge
	IfIcmpgt
	IfIcmple
	IfAcmpeq
	IfAcmpne
	Goto
	Jsr
	Ret
	Tableswitch
	Lookupswitch
	Ireturn
	Lreturn
	Freturn
	Dreturn
	Areturn
	Return
	Getstatic
	Putstatic
	Getfield
	Putfield
	Invokevirtual
	Invokespecial
	Invokestatic
	Invokeinterface
	Invokedynamic
	New
	Newarray
	Anewarray
	Arraylength
	Athrow
	Checkcast
	Instanceof
	Monitorenter
	Monitorexit
	Wide
	Multianewarray
	Ifnull
	Ifnonnull
	GotoW
	JsrW
)

// table is constant data, laid out by the linker. Codes without a row are undefined.
var table = [256]row{
	Nop:             {name: "nop", form: plain},
	AconstNull:      {name: "aconst_null", form: plain, pushes: "L"},
	IconstM1:        {name: "iconst_m1", form: impliedValue, pushes: "I", normal: Sipush, implied: -1},
	Iconst0:         {name: "iconst_0", form: impliedValue, pushes: "I", normal: Sipush, implied: 0},
	Iconst1:         {name: "iconst_1", form: impliedValue, pushes: "I", normal: Sipush, implied: 1},
	Iconst2:         {name: "iconst_2", form: impliedValue, pushes: "I", normal: Sipush, implied: 2},
	Iconst3:         {name: "iconst_3", form: impliedValue, pushes: "I", normal: Sipush, implied: 3},
	Iconst4:         {name: "iconst_4", form: impliedValue, pushes: "I", normal: Sipush, implied: 4},
	Iconst5:         {name: "iconst_5", form: impliedValue, pushes: "I", normal: Sipush, implied: 5},
	Lconst0:         {name: "lconst_0", form: impliedValue, pushes: "J", implied: 0},
	Lconst1:         {name: "lconst_1", form: impliedValue, pushes: "J", implied: 1},
	Fconst0:         {name: "fconst_0", form: impliedValue, pushes: "F", implied: 0},
	Fconst1:         {name: "fconst_1", form: impliedValue, pushes: "F", implied: 1},
	Fconst2:         {name: "fconst_2", form: impliedValue, pushes: "F", implied: 2},
	Dconst0:         {name: "dconst_0", form: impliedValue, pushes: "D", implied: 0},
	Dconst1:         {name: "dconst_1", form: impliedValue, pushes: "D", implied: 1},
	Bipush:          {name: "bipush", form: byteValue, pushes: "I", normal: Sipush},
	Sipush:          {name: "sipush", form: shortValue, pushes: "I"},
	Ldc:             {name: "ldc", form: bytePool, varies: true},
	LdcW:            {name: "ldc_w", form: pool, varies: true, normal: Ldc},
	Ldc2W:           {name: "ldc2_w", form: pool, varies: true, normal: Ldc},
	Iload:           {name: "iload", form: local, pushes: "I"},
	Lload:           {name: "lload", form: local, pushes: "J"},
	Fload:           {name: "fload", form: local, pushes: "F"},
	Dload:           {name: "dload", form: local, pushes: "D"},
	Aload:           {name: "aload", form: local, pushes: "L"},
	Iload0:          {name: "iload_0", form: impliedLocal, pushes: "I", normal: Iload, implied: 0},
	Iload1:          {name: "iload_1", form: impliedLocal, pushes: "I", normal: Iload, implied: 1},
	Iload2:          {name: "iload_2", form: impliedLocal, pushes: "I", normal: Iload, implied: 2},
	Iload3:          {name: "iload_3", form: impliedLocal, pushes: "I", normal: Iload, implied: 3},
	Lload0:          {name: "lload_0", form: impliedLocal, pushes: "J", normal: Lload, implied: 0},
	Lload1:          {name: "lload_1", form: impliedLocal, pushes: "J", normal: Lload, implied: 1},
	Lload2:          {name: "lload_2", form: impliedLocal, pushes: "J", normal: Lload, implied: 2},
	Lload3:          {name: "lload_3", form: impliedLocal, pushes: "J", normal: Lload, implied: 3},
	Fload0:          {name: "fload_0", form: impliedLocal, pushes: "F", normal: Fload, implied: 0},
	Fload1:          {name: "fload_1", form: impliedLocal, pushes: "F", normal: Fload, implied: 1},
	Fload2:          {name: "fload_2", form: impliedLocal, pushes: "F", normal: Fload, implied: 2},
	Fload3:          {name: "fload_3", form: impliedLocal, pushes: "F", normal: Fload, implied: 3},
	Dload0:          {name: "dload_0", form: impliedLocal, pushes: "D", normal: Dload, implied: 0},
	Dload1:          {name: "dload_1", form: impliedLocal, pushes: "D", normal: Dload, implied: 1},
	Dload2:          {name: "dload_2", form: impliedLocal, pushes: "D", normal: Dload, implied: 2},
	Dload3:          {name: "dload_3", form: impliedLocal, pushes: "D", normal: Dload, implied: 3},
	Aload0:          {name: "aload_0", form: impliedLocal, pushes: "L", normal: Aload, implied: 0},
	Aload1:          {name: "aload_1", form: impliedLocal, pushes: "L", normal: Aload, implied: 1},
	Aload2:          {name: "aload_2", form: impliedLocal, pushes: "L", normal: Aload, implied: 2},
	Aload3:          {name: "aload_3", form: impliedLocal, pushes: "L", normal: Aload, implied: 3},
	Iaload:          {name: "iaload", form: plain, pops: "LI", pushes: "I"},
	Laload:          {name: "laload", form: plain, pops: "LI", pushes: "J"},
	Faload:          {name: "faload", form: plain, pops: "LI", pushes: "F"},
	Daload:          {name: "daload", form: plain, pops: "LI", pushes: "D"},
	Aaload:          {name: "aaload", form: plain, pops: "LI", pushes: "L"},
	Baload:          {name: "baload", form: plain, pops: "LI", pushes: "I"},
	Caload:          {name: "caload", form: plain, pops: "LI", pushes: "I"},
	Saload:          {name: "saload", form: plain, pops: "LI", pushes: "I"},
	Istore:          {name: "istore", form: local, pops: "I"},
	Lstore:          {name: "lstore", form: local, pops: "J"},
	Fstore:          {name: "fstore", form: local, pops: "F"},
	Dstore:          {name: "dstore", form: local, pops: "D"},
	Astore:          {name: "astore", form: local, pops: "L"},
	Istore0:         {name: "istore_0", form: impliedLocal, pops: "I", normal: Istore, implied: 0},
	Istore1:         {name: "istore_1", form: impliedLocal, pops: "I", normal: Istore, implied: 1},
	Istore2:         {name: "istore_2", form: impliedLocal, pops: "I", normal: Istore, implied: 2},
	Istore3:         {name: "istore_3", form: impliedLocal, pops: "I", normal: Istore, implied: 3},
	Lstore0:         {name: "lstore_0", form: impliedLocal, pops: "J", normal: Lstore, implied: 0},
	Lstore1:         {name: "lstore_1", form: impliedLocal, pops: "J", normal: Lstore, implied: 1},
	Lstore2:         {name: "lstore_2", form: impliedLocal, pops: "J", normal: Lstore, implied: 2},
	Lstore3:         {name: "lstore_3", form: impliedLocal, pops: "J", normal: Lstore, implied: 3},
	Fstore0:         {name: "fstore_0", form: impliedLocal, pops: "F", normal: Fstore, implied: 0},
	Fstore1:         {name: "fstore_1", form: impliedLocal, pops: "F", normal: Fstore, implied: 1},
	Fstore2:         {name: "fstore_2", form: impliedLocal, pops: "F", normal: Fstore, implied: 2},
	Fstore3:         {name: "fstore_3", form: impliedLocal, pops: "F", normal: Fstore, implied: 3},
	Dstore0:         {name: "dstore_0", form: impliedLocal, pops: "D", normal: Dstore, implied: 0},
	Dstore1:         {name: "dstore_1", form: impliedLocal, pops: "D", normal: Dstore, implied: 1},
	Dstore2:         {name: "dstore_2", form: impliedLocal, pops: "D", normal: Dstore, implied: 2},
	Dstore3:         {name: "dstore_3", form: impliedLocal, pops: "D", normal: Dstore, implied: 3},
	Astore0:         {name: "astore_0", form: impliedLocal, pops: "L", normal: Astore, implied: 0},
	Astore1:         {name: "astore_1", form: impliedLocal, pops: "L", normal: Astore, implied: 1},
	Astore2:         {name: "astore_2", form: impliedLocal, pops: "L", normal: Astore, implied: 2},
	Astore3:         {name: "astore_3", form: impliedLocal, pops: "L", normal: Astore, implied: 3},
	Iastore:         {name: "iastore", form: plain, pops: "LII"},
	Lastore:         {name: "lastore", form: plain, pops: "LIJ"},
	Fastore:         {name: "fastore", form: plain, pops: "LIF"},
	Dastore:         {name: "dastore", form: plain, pops: "LID"},
	Aastore:         {name: "aastore", form: plain, pops: "LIL"},
	Bastore:         {name: "bastore", form: plain, pops: "LII"},
	Castore:         {name: "castore", form: plain, pops: "LII"},
	Sastore:         {name: "sastore", form: plain, pops: "LII"},
	Pop:             {name: "pop", form: plain, varies: true},
	Pop2:            {name: "pop2", form: plain, varies: true},
	Dup:             {name: "dup", form: plain, varies: true},
	DupX1:           {name: "dup_x1", form: plain, varies: true},
	DupX2:           {name: "dup_x2", form: plain, varies: true},
	Dup2:            {name: "dup2", form: plain, varies: true},
	Dup2X1:          {name: "dup2_x1", form: plain, varies: true},
	Dup2X2:          {name: "dup2_x2", form: plain, varies: true},
	Swap:            {name: "swap", form: plain, varies: true},
	Iadd:            {name: "iadd", form: plain, pops: "II", pushes: "I"},
	Ladd:            {name: "ladd", form: plain, pops: "JJ", pushes: "J"},
	Fadd:            {name: "fadd", form: plain, pops: "FF", pushes: "F"},
	Dadd:            {name: "dadd", form: plain, pops: "DD", pushes: "D"},
	Isub:            {name: "isub", form: plain, pops: "II", pushes: "I"},
	Lsub:            {name: "lsub", form: plain, pops: "JJ", pushes: "J"},
	Fsub:            {name: "fsub", form: plain, pops: "FF", pushes: "F"},
	Dsub:            {name: "dsub", form: plain, pops: "DD", pushes: "D"},
	Imul:            {name: "imul", form: plain, pops: "II", pushes: "I"},
	Lmul:            {name: "lmul", form: plain, pops: "JJ", pushes: "J"},
	Fmul:            {name: "fmul", form: plain, pops: "FF", pushes: "F"},
	Dmul:            {name: "dmul", form: plain, pops: "DD", pushes: "D"},
	Idiv:            {name: "idiv", form: plain, pops: "II", pushes: "I"},
	Ldiv:            {name: "ldiv", form: plain, pops: "JJ", pushes: "J"},
	Fdiv:            {name: "fdiv", form: plain, pops: "FF", pushes: "F"},
	Ddiv:            {name: "ddiv", form: plain, pops: "DD", pushes: "D"},
	Irem:            {name: "irem", form: plain, pops: "II", pushes: "I"},
	Lrem:            {name: "lrem", form: plain, pops: "JJ", pushes: "J"},
	Frem:            {name: "frem", form: plain, pops: "FF", pushes: "F"},
	Drem:            {name: "drem", form: plain, pops: "DD", pushes: "D"},
	Ineg:            {name: "ineg", form: plain, pops: "I", pushes: "I"},
	Lneg:            {name: "lneg", form: plain, pops: "J", pushes: "J"},
	Fneg:            {name: "fneg", form: plain, pops: "F", pushes: "F"},
	Dneg:            {name: "dneg", form: plain, pops: "D", pushes: "D"},
	Ishl:            {name: "ishl", form: plain, pops: "II", pushes: "I"},
	Lshl:            {name: "lshl", form: plain, pops: "JI", pushes: "J"},
	Ishr:            {name: "ishr", form: plain, pops: "II", pushes: "I"},
	Lshr:            {name: "lshr", form: plain, pops: "JI", pushes: "J"},
	Iushr:           {name: "iushr", form: plain, pops: "II", pushes: "I"},
	Lushr:           {name: "lushr", form: plain, pops: "JI", pushes: "J"},
	Iand:            {name: "iand", form: plain, pops: "II", pushes: "I"},
	Land:            {name: "land", form: plain, pops: "JJ", pushes: "J"},
	Ior:             {name: "ior", form: plain, pops: "II", pushes: "I"},
	Lor:             {name: "lor", form: plain, pops: "JJ", pushes: "J"},
	Ixor:            {name: "ixor", form: plain, pops: "II", pushes: "I"},
	Lxor:            {name: "lxor", form: plain, pops: "JJ", pushes: "J"},
	Iinc:            {name: "iinc", form: increment},
	I2l:             {name: "i2l", form: plain, pops: "I", pushes: "J"},
	I2f:             {name: "i2f", form: plain, pops: "I", pushes: "F"},
	I2d:             {name: "i2d", form: plain, pops: "I", pushes: "D"},
	L2i:             {name: "l2i", form: plain, pops: "J", pushes: "I"},
	L2f:             {name: "l2f", form: plain, pops: "J", pushes: "F"},
	L2d:             {name: "l2d", form: plain, pops: "J", pushes: "D"},
	F2i:             {name: "f2i", form: plain, pops: "F", pushes: "I"},
	F2l:             {name: "f2l", form: plain, pops: "F", pushes: "J"},
	F2d:             {name: "f2d", form: plain, pops: "F", pushes: "D"},
	D2i:             {name: "d2i", form: plain, pops: "D", pushes: "I"},
	D2l:             {name: "d2l", form: plain, pops: "D", pushes: "J"},
	D2f:             {name: "d2f", form: plain, pops: "D", pushes: "F"},
	I2b:             {name: "i2b", form: plain, pops: "I", pushes: "I"},
	I2c:             {name: "i2c", form: plain, pops: "I", pushes: "I"},
	I2s:             {name: "i2s", form: plain, pops: "I", pushes: "I"},
	Lcmp:            {name: "lcmp", form: plain, pops: "JJ", pushes: "I"},
	Fcmpl:           {name: "fcmpl", form: plain, pops: "FF", pushes: "I"},
	Fcmpg:           {name: "fcmpg", form: plain, pops: "FF", pushes: "I"},
	Dcmpl:           {name: "dcmpl", form: plain, pops: "DD", pushes: "I"},
	Dcmpg:           {name: "dcmpg", form: plain, pops: "DD", pushes: "I"},
	Ifeq:            {name: "ifeq", form: branch, pops: "I"},
	Ifne:            {name: "ifne", form: branch, pops: "I"},
	Iflt:            {name: "iflt", form: branch, pops: "I"},
	Ifge:            {name: "ifge", form: branch, pops: "I"},
	Ifgt:            {name: "ifgt", form: branch, pops: "I"},
	Ifle:            {name: "ifle", form: branch, pops: "I"},
	IfIcmpeq:        {name: "if_icmpeq", form: branch, pops: "II"},
	IfIcmpne:        {name: "if_icmpne", form: branch, pops: "II"},
	IfIcmplt:        {name: "if_icmplt", form: branch, pops: "II"},
	IfIcmpge:        {name: "if_icmpge", form: branch, pops: "II"},
	IfIcmpgt:        {name: "if_icmpgt", form: branch, pops: "II"},
	IfIcmple:        {name: "if_icmple", form: branch, pops: "II"},
	IfAcmpeq:        {name: "if_acmpeq", form: branch, pops: "LL"},
	IfAcmpne:        {name: "if_acmpne", form: branch, pops: "LL"},
	Goto:            {name: "goto", form: branch, ends: true},
	Jsr:             {name: "jsr", form: branch, varies: true, ends: true},
	Ret:             {name: "ret", form: local, ends: true},
	Tableswitch:     {name: "tableswitch", form: cases, pops: "I", ends: true},
	Lookupswitch:    {name: "lookupswitch", form: cases, pops: "I", ends: true},
	Ireturn:         {name: "ireturn", form: plain, pops: "I", ends: true},
	Lreturn:         {name: "lreturn", form: plain, pops: "J", ends: true},
	Freturn:         {name: "freturn", form: plain, pops: "F", ends: true},
	Dreturn:         {name: "dreturn", form: plain, pops: "D", ends: true},
	Areturn:         {name: "areturn", form: plain, pops: "L", ends: true},
	Return:          {name: "return", form: plain, ends: true},
	Getstatic:       {name: "getstatic", form: pool, varies: true},
	Putstatic:       {name: "putstatic", form: pool, varies: true},
	Getfield:        {name: "getfield", form: pool, varies: true},
	Putfield:        {name: "putfield", form: pool, varies: true},
	Invokevirtual:   {name: "invokevirtual", form: pool, varies: true},
	Invokespecial:   {name: "invokespecial", form: pool, varies: true},
	Invokestatic:    {name: "invokestatic", form: pool, varies: true},
	Invokeinterface: {name: "invokeinterface", form: poolCountZero, varies: true},
	Invokedynamic:   {name: "invokedynamic", form: poolCountZero, varies: true},
	New:             {name: "new", form: pool, pushes: "L"},
	Newarray:        {name: "newarray", form: byteValue, pops: "I", pushes: "L"},
	Anewarray:       {name: "anewarray", form: pool, pops: "I", pushes: "L"},
	Arraylength:     {name: "arraylength", form: plain, pops: "L", pushes: "I"},
	Athrow:          {name: "athrow", form: plain, pops: "L", ends: true},
	Checkcast:       {name: "checkcast", form: pool, pops: "L", pushes: "L"},
	Instanceof:      {name: "instanceof", form: pool, pops: "L", pushes: "I"},
	Monitorenter:    {name: "monitorenter", form: plain, pops: "L"},
	Monitorexit:     {name: "monitorexit", form: plain, pops: "L"},
	Wide:            {name: "wide", form: prefix, varies: true},
	Multianewarray:  {name: "multianewarray", form: poolCount, varies: true},
	Ifnull:          {name: "ifnull", form: branch, pops: "L"},
	Ifnonnull:       {name: "ifnonnull", form: branch, pops: "L"},
	GotoW:           {name: "goto_w", form: farBranch, normal: Goto, ends: true},
	JsrW:            {name: "jsr_w", form: farBranch, varies: true, normal: Jsr, ends: true},
}
