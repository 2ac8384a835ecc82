package bytecode

// An Op is an opcode.
type Op uint8

// The opcodes, in three groups. The table below gives their meanings.
const (
	// These put a result in R[A].
	Move Op = iota
	Const
	GetGlobal
	NewCell
	GetCell
	Closure
	LoadBuiltin
	Add
	Sub
	Mul
	Div
	FloorDiv
	Mod
	Pow
	Neg
	AddInt
	SubInt
	MulInt
	ModInt
	In
	Len
	BitAnd
	BitOr
	BitXor
	BitNot
	ShiftLeft
	ShiftRight
	WrappingAdd
	WrappingSub
	WrappingMul
	TruncDiv
	Format
	NewArray
	NewRecord
	Field
	Index
	Slice
	Omit
	Own
	SetField
	SetIndex
	AddTo
	Push
	Extend
	Merge
	Shrink
	Builtin
	Perform
	RunCommand
	Broadcast
	Collect

	// These may jump by C.
	Jump
	JumpIf
	JumpKind
	JumpEq
	JumpLt
	JumpLe
	JumpEqInt
	JumpLtInt
	JumpLeInt
	JumpEqConst
	RangeNext
	IterNext
	Finally

	// These do neither.
	SetGlobal
	SetCell
	Share
	Pin
	Release
	Expect
	Drain
	RangeStart
	IterStart
	CallFunction
	Call
	Apply
	Return
	Resume
	Throw
	Mismatch
	NoMember

	opCount
)

// Assigns reports whether op does no more than put a result in R[A].
func (op Op) Assigns() bool { return op < Jump }

// Jumps reports whether op may jump by C.
func (op Op) Jumps() bool { return op >= Jump && op < SetGlobal }

// Flags for operand N.
const (
	// When a test comes out true, jump. Without it, jump when the test comes out false.
	When uint16 = 1 << iota
	// OrNull makes a missing field or index give null.
	OrNull
	// OrUnset makes a missing field give the unset mark.
	OrUnset
	// Lenient takes whatever is not a Record to lack the field.
	Lenient
	// PutBack stores a value that was taken from the same place, and so stays owned.
	PutBack
	// Callback marks a function that goes straight to a builtin. Its effects are the instruction's.
	Callback
	// CallsValue marks an instruction that may call a function that is not known until run time.
	CallsValue
	// LastOwner marks the return of a variable that ends with the call.
	LastOwner
)

// An operand says what one field of an instruction holds.
type operand uint8

const (
	unused   operand = iota
	register         // R[x]
	window           // registers from R[x] on: as many as C says, or else as the opcode's width
	count
	integer
	offset   // a distance from this instruction
	constant // K[x]
	field    // F[x]
	shape    // S[x]
	global   // G[x]
	function
	decl
	command
	flags
	kinds
)

type opInfo struct {
	name       string
	a, b, c, n operand
	width      int32
	meaning    string
}

var ops = [opCount]opInfo{
	Move:        {name: "move", a: register, b: register, meaning: "R[A] = R[B]"},
	Const:       {name: "const", a: register, b: constant, meaning: "R[A] = K[B]"},
	GetGlobal:   {name: "get_global", a: register, b: global, meaning: "R[A] = G[B], which must be set"},
	NewCell:     {name: "new_cell", a: register, meaning: "R[A] = a new cell that holds R[A]"},
	GetCell:     {name: "get_cell", a: register, b: register, c: constant, meaning: "R[A] = what the cell R[B], named K[C], holds"},
	Closure:     {name: "closure", a: register, b: function, n: flags, meaning: "R[A] = function B, with its captures"},
	LoadBuiltin: {name: "load_builtin", a: register, b: decl, n: flags, meaning: "R[A] = builtin B"},

	Add:      {name: "add", a: register, b: register, c: register, meaning: "R[A] = R[B] + R[C]"},
	Sub:      {name: "sub", a: register, b: register, c: register, meaning: "R[A] = R[B] - R[C]"},
	Mul:      {name: "mul", a: register, b: register, c: register, meaning: "R[A] = R[B] * R[C]"},
	Div:      {name: "div", a: register, b: register, c: register, meaning: "R[A] = R[B] / R[C]"},
	FloorDiv: {name: "floor_div", a: register, b: register, c: register, meaning: "R[A] = R[B] // R[C]"},
	Mod:      {name: "mod", a: register, b: register, c: register, meaning: "R[A] = R[B] % R[C]"},
	Pow:      {name: "pow", a: register, b: register, c: register, meaning: "R[A] = R[B] ^ R[C]"},
	Neg:      {name: "neg", a: register, b: register, meaning: "R[A] = -R[B]"},
	AddInt:   {name: "add_int", a: register, b: register, c: integer, meaning: "R[A] = R[B] + C"},
	SubInt:   {name: "sub_int", a: register, b: register, c: integer, meaning: "R[A] = R[B] - C"},
	MulInt:   {name: "mul_int", a: register, b: register, c: integer, meaning: "R[A] = R[B] * C"},
	ModInt:   {name: "mod_int", a: register, b: register, c: integer, meaning: "R[A] = R[B] % C"},
	In:       {name: "in", a: register, b: register, c: register, meaning: "R[A] = R[B] in R[C]"},

	// Each of these stands for the builtin of the same name.
	Len:         {name: "len", a: register, b: register, meaning: "R[A] = len(R[B])"},
	BitAnd:      {name: "bit_and", a: register, b: register, c: register, meaning: "R[A] = bit_and(R[B], R[C])"},
	BitOr:       {name: "bit_or", a: register, b: register, c: register, meaning: "R[A] = bit_or(R[B], R[C])"},
	BitXor:      {name: "bit_xor", a: register, b: register, c: register, meaning: "R[A] = bit_xor(R[B], R[C])"},
	BitNot:      {name: "bit_not", a: register, b: register, meaning: "R[A] = bit_not(R[B])"},
	ShiftLeft:   {name: "shl", a: register, b: register, c: register, meaning: "R[A] = shl(R[B], R[C])"},
	ShiftRight:  {name: "shr", a: register, b: register, c: register, meaning: "R[A] = shr(R[B], R[C])"},
	WrappingAdd: {name: "wrapping_add", a: register, b: register, c: register, meaning: "R[A] = wrapping_add(R[B], R[C])"},
	WrappingSub: {name: "wrapping_sub", a: register, b: register, c: register, meaning: "R[A] = wrapping_sub(R[B], R[C])"},
	WrappingMul: {name: "wrapping_mul", a: register, b: register, c: register, meaning: "R[A] = wrapping_mul(R[B], R[C])"},
	TruncDiv:    {name: "trunc_div", a: register, b: register, c: register, meaning: "R[A] = trunc_div(R[B], R[C])"},

	Format:    {name: "format", a: register, b: window, c: count, meaning: "R[A] = the C values from R[B] on, as one text"},
	NewArray:  {name: "new_array", a: register, b: window, c: count, meaning: "R[A] = an Array of the C values from R[B] on"},
	NewRecord: {name: "new_record", a: register, b: window, c: shape, meaning: "R[A] = a Record of S[C] and the values from R[B] on"},
	Field:     {name: "field", a: register, b: register, c: field, n: flags, meaning: "R[A] = R[B].F[C]"},
	Index:     {name: "index", a: register, b: register, c: register, n: flags, meaning: "R[A] = R[B][R[C]]"},
	Slice:     {name: "slice", a: register, b: register, c: window, width: 2, meaning: "R[A] = R[B][R[C]:R[C+1]]"},
	Omit:      {name: "omit", a: register, b: register, c: shape, meaning: "R[A] = R[B] without the keys of S[C]"},

	// Each of these first copies R[A], unless it is owned.
	Own:      {name: "own", a: register, meaning: "make R[A] owned"},
	SetField: {name: "set_field", a: register, b: register, c: field, n: flags, meaning: "R[A].F[C] = R[B]"},
	SetIndex: {name: "set_index", a: register, b: register, c: register, n: flags, meaning: "R[A][R[C]] = R[B]"},
	AddTo:    {name: "add_to", a: register, b: register, c: register, meaning: "R[A] += R[C], where B is A"},
	Push:     {name: "push", a: register, b: register, meaning: "R[A] += [R[B]]"},
	Extend:   {name: "extend", a: register, b: register, meaning: "R[A] = [...R[A], ...R[B]]"},
	Merge:    {name: "merge", a: register, b: register, meaning: "R[A] = {...R[A], ...R[B]}"},
	Shrink:   {name: "shrink", a: register, c: window, width: 2, meaning: "R[A] = R[A][R[C]:R[C+1]]"},

	Builtin:    {name: "builtin", a: window, b: decl, c: count, n: flags, meaning: "R[A] = pure builtin B, called with the C values from R[A] on"},
	Perform:    {name: "perform", a: window, b: decl, c: count, n: flags, meaning: "as builtin, for one that has effects"},
	RunCommand: {name: "command", a: window, b: command, c: count, meaning: "R[A] = command B, given its input and then its values"},
	Broadcast:  {name: "broadcast", a: register, b: register, meaning: "R[A] = the Callback R[B], applied to each item of R[A] or else to R[A]"},
	Collect:    {name: "collect", a: register, meaning: "gather R[A] if it is a stream"},

	Jump:        {name: "jump", c: offset, meaning: "jump"},
	JumpIf:      {name: "jump_if", a: register, c: offset, n: flags, meaning: "test the condition R[A]"},
	JumpKind:    {name: "jump_kind", a: register, c: offset, n: kinds, meaning: "jump unless the kind of R[A] is among N"},
	JumpEq:      {name: "jump_eq", a: register, b: register, c: offset, n: flags, meaning: "test R[A] == R[B]"},
	JumpLt:      {name: "jump_lt", a: register, b: register, c: offset, n: flags, meaning: "test R[A] < R[B]"},
	JumpLe:      {name: "jump_le", a: register, b: register, c: offset, n: flags, meaning: "test R[A] <= R[B]"},
	JumpEqInt:   {name: "jump_eq_int", a: register, b: integer, c: offset, n: flags, meaning: "test R[A] == B"},
	JumpLtInt:   {name: "jump_lt_int", a: register, b: integer, c: offset, n: flags, meaning: "test R[A] < B"},
	JumpLeInt:   {name: "jump_le_int", a: register, b: integer, c: offset, n: flags, meaning: "test R[A] <= B"},
	JumpEqConst: {name: "jump_eq_const", a: register, b: constant, c: offset, n: flags, meaning: "test R[A] == K[B]"},
	RangeNext:   {name: "range_next", a: window, b: register, c: offset, width: 3, meaning: "if the range has a next number, put it in R[B] and jump"},
	IterNext:    {name: "iter_next", a: window, b: register, c: offset, width: 2, meaning: "if the iteration has a next item, put it in R[B] and jump"},
	Finally:     {name: "finally", a: register, c: offset, meaning: "R[A] = the way back to the next instruction; jump"},

	SetGlobal:    {name: "set_global", a: register, b: global, n: flags, meaning: "G[B] = R[A]"},
	SetCell:      {name: "set_cell", a: register, b: register, n: flags, meaning: "put R[A] in the cell R[B]"},
	Share:        {name: "share", a: register, meaning: "freeze R[A]"},
	Pin:          {name: "pin", a: register, meaning: "hold R[A] unchanged until it is released"},
	Release:      {name: "release", c: count, meaning: "release the last C pins and iterations"},
	Expect:       {name: "expect", a: register, b: constant, n: kinds, meaning: "fail unless the kind of R[A], named K[B], is among N"},
	Drain:        {name: "drain", a: register, meaning: "run R[A] to its end if it is a stream, keeping nothing"},
	RangeStart:   {name: "range_start", a: window, b: decl, c: count, width: 3, meaning: "start the range that builtin B makes of the C values from R[A] on"},
	IterStart:    {name: "iter_start", a: window, width: 2, meaning: "start an iteration over R[A], and hold it until it is released"},
	CallFunction: {name: "call_function", a: window, b: function, c: count, meaning: "R[A] = function B, called with the C values from R[A] on"},
	Call:         {name: "call", a: window, b: register, c: count, meaning: "R[A] = R[B], called with the C values from R[A] on"},
	Apply:        {name: "apply", a: register, b: register, meaning: "R[A] = R[B](...R[A])"},
	Return:       {name: "return", a: register, n: flags, meaning: "return R[A]"},
	Resume:       {name: "resume", a: register, meaning: "go on with what a finally block broke into, as R[A] says"},
	Throw:        {name: "throw", a: register, meaning: "throw R[A]"},
	Mismatch:     {name: "mismatch", a: register, b: constant, meaning: "fail: R[A] does not fit K[B]"},
	NoMember:     {name: "no_member", b: constant, meaning: "fail: K[B] is a module, the member that it lacks, and those that it has"},
}

func (op Op) String() string { return ops[op].name }

// Intrinsic returns the opcode that stands for a call of the named builtin with that many arguments.
func Intrinsic(name string, args int) (Op, bool) {
	for op := Len; op <= TruncDiv; op++ {
		if ops[op].name == name {
			return op, args == op.Inputs()
		}
	}
	return 0, false
}

// Inputs is the number of arguments that an [Intrinsic] takes.
func (op Op) Inputs() int {
	if ops[op].c == unused {
		return 1
	}
	return 2
}

// Ends reports whether control never passes from op to the next instruction.
func (op Op) Ends() bool { return op == Jump || op >= Return }
