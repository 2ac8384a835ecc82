package ps

import (
	"cmp"
	"fmt"
	"strings"
)

// exceptionTree has a line for each exception, indented under its base, with any message that it has by default.
const exceptionTree = `System.ApplicationException Error in the application.
System.AggregateException One or more errors occurred.
System.Net.Http.HttpRequestException
 Microsoft.PowerShell.Commands.HttpResponseException
System.Text.Json.JsonException
System.SystemException System error.
 System.ArgumentException Value does not fall within the expected range.
  System.ArgumentNullException Value cannot be null.
  System.ArgumentOutOfRangeException Specified argument was out of the range of valid values.
  System.Globalization.CultureNotFoundException
  System.Text.DecoderFallbackException
  System.Text.RegularExpressions.RegexParseException
  ~PSArgumentException
  ~PSArgumentNullException
  ~PSArgumentOutOfRangeException
 System.ArithmeticException Overflow or underflow in the arithmetic operation.
  System.DivideByZeroException Attempted to divide by zero.
  System.OverflowException Arithmetic operation resulted in an overflow.
 System.FormatException One of the identified items was in an invalid format.
  System.UriFormatException
 System.IndexOutOfRangeException Index was outside the bounds of the array.
 System.InvalidCastException Specified cast is not valid.
  ~PSInvalidCastException
 System.InvalidOperationException Operation is not valid due to the current state of the object.
  System.ObjectDisposedException
  System.Net.WebException
  ~PSInvalidOperationException
 System.NotImplementedException The method or operation is not implemented.
 System.NotSupportedException Specified method is not supported.
  System.PlatformNotSupportedException Operation is not supported on this platform.
  ~PSNotSupportedException
 System.NullReferenceException Object reference not set to an instance of an object.
 System.OperationCanceledException The operation was canceled.
  System.Threading.Tasks.TaskCanceledException A task was canceled.
 System.OutOfMemoryException
 System.TimeoutException The operation has timed out.
  System.Text.RegularExpressions.RegexMatchTimeoutException
 System.UnauthorizedAccessException Attempted to perform an unauthorized operation.
 System.Collections.Generic.KeyNotFoundException The given key was not present in the dictionary.
 System.ComponentModel.Win32Exception
 System.Data.DataException
 System.Net.Sockets.SocketException
 System.Security.SecurityException Security error.
 System.Security.Authentication.AuthenticationException
 System.Security.Cryptography.CryptographicException
 System.Xml.XmlException
 System.IO.InvalidDataException Found invalid data while decoding.
 System.IO.IOException I/O error occurred.
  System.IO.DirectoryNotFoundException Attempted to access a path that is not on the disk.
  System.IO.DriveNotFoundException
  System.IO.EndOfStreamException
  System.IO.FileLoadException
  System.IO.FileNotFoundException Unable to find the specified file.
  System.IO.PathTooLongException
 Microsoft.PowerShell.Commands.WriteErrorException
 Microsoft.PowerShell.Commands.ProcessCommandException
 ~ParentContainsErrorRecordException
 ~RuntimeException System error.
  ~ActionPreferenceStopException
  ~ApplicationFailedException
  ~CmdletInvocationException
  ~CommandNotFoundException
  ~NativeCommandExitException
  ~ParseException
  ~PipelineStoppedException
  ~PropertyNotFoundException
  ~RemoteException
  ~ScriptCallDepthException
  ~WildcardPatternException
  ~ExtendedTypeSystemException
   ~MethodException
    ~MethodInvocationException
   ~GetValueException
    ~GetValueInvocationException
   ~SetValueException
    ~SetValueInvocationException
  ~MetadataException
   ~ArgumentTransformationMetadataException
   ~ValidationMetadataException
  ~ParameterBindingException
   ~ParameterBindingArgumentTransformationException
   ~ParameterBindingValidationException
  ~SessionStateException
   ~DriveNotFoundException
   ~ItemNotFoundException
   ~SessionStateUnauthorizedAccessException`

var (
	defaultMessages map[*Type]string
	categoryType    *Type
	detailsType     = &Type{Name: automation + "ErrorDetails"}
	categoryInfo    = &Type{Name: automation + "ErrorCategoryInfo"}
	// InvocationInfoType is that of $MyInvocation.
	InvocationInfoType = &Type{Name: automation + "InvocationInfo"}
)

func defineErrors() {
	defaultMessages = map[*Type]string{}
	ExceptionType.New = constructException
	bases := []*Type{ExceptionType}
	for line := range strings.SplitSeq(exceptionTree, "\n") {
		text := strings.TrimLeft(line, " ")
		depth := len(line) - len(text)
		name, message, _ := strings.Cut(text, " ")
		t := &Type{Name: strings.Replace(name, "~", automation, 1), Base: bases[depth], New: constructException}
		bases, defaultMessages[t] = append(bases[:depth+1], t), message
		Register(t)
	}
	ExceptionType.Method("GetBaseException", 0, 0, func(_ *Context, self Value, _ []Value) (Value, error) {
		chain := chainOf(self.(*Object))
		return chain[len(chain)-1], nil
	})
	categoryType = NewEnum(automation+"ErrorCategory", false, "NotSpecified", "OpenError", "CloseError", "DeviceError", "DeadlockDetected",
		"InvalidArgument", "InvalidData", "InvalidOperation", "InvalidResult", "InvalidType", "MetadataError", "NotImplemented", "NotInstalled",
		"ObjectNotFound", "OperationStopped", "OperationTimeout", "SyntaxError", "ParserError", "PermissionDenied", "ResourceBusy",
		"ResourceExists", "ResourceUnavailable", "ReadError", "WriteError", "FromStdErr", "SecurityError", "ProtocolError", "ConnectionError",
		"AuthenticationError", "LimitsExceeded", "QuotaExceeded", "NotEnabled")
	Register(categoryType, detailsType)
	defineErrorRecord()
}

// exceptionType finds an exception by its full name. One that is not listed is made a SystemException.
func exceptionType(name string) *Type {
	if t := findNamed(nil, name); t != nil {
		return t
	}
	t := &Type{Name: name, Base: findNamed(nil, "System.SystemException"), New: constructException}
	Register(t)
	return t
}

// NewException makes an exception, given the full name of its type. inner may be nil.
func NewException(name, message string, inner *Object) *Object {
	e := newException(exceptionType(name), message, inner)
	if _, rest, found := strings.Cut(message, " (Parameter '"); found && e.Type().Is(exceptionType("System.ArgumentException")) {
		parameter, _, _ := strings.Cut(rest, "')")
		e.Put("ParamName", parameter)
	}
	return e
}

func newException(t *Type, message string, inner *Object) *Object {
	e := NewObject(t, "Message", message, "Data", NewTable(nil), "InnerException", nil, "HelpLink", nil, "Source", nil, "HResult", -2146233088, "StackTrace", nil)
	if inner != nil {
		e.Put("InnerException", inner)
	}
	return e
}

// constructException takes a message, an inner exception, and what an exception adds to those.
func constructException(c *Context, t *Type, args []Value) (Value, error) {
	var inner *Object
	var texts []string
	for _, arg := range args {
		if e, ok := arg.(*Object); ok && e.Type().Is(ExceptionType) {
			inner = e
		} else if !IsNull(arg) {
			text, err := Text(c, arg)
			if err != nil {
				return nil, err
			}
			texts = append(texts, text)
		}
	}
	is := func(name string) bool { return t.Is(exceptionType(name)) }
	texts = append(texts, "", "", "")
	message, second := texts[0], texts[1]
	if inner == nil && (is("System.ArgumentNullException") || is("System.ArgumentOutOfRangeException")) {
		message, second = cmp.Or(texts[2], texts[1]), texts[0]
	}
	message = cmp.Or(message, defaultMessages[t], fmt.Sprintf("Exception of type '%s' was thrown.", t.Name))
	e := newException(t, message, inner)
	var extra Value
	if second != "" {
		extra = second
	}
	switch {
	case is("System.ArgumentException"):
		if e.Put("ParamName", extra); extra != nil {
			message += " (Parameter '" + second + "')"
		}
		if len(args) == 3 && inner == nil {
			e.Put("ActualValue", args[1])
			message += "\nActual value was " + texts[1] + "."
		}
		e.Put("Message", message)
	case is("System.IO.FileNotFoundException"):
		e.Put("FileName", extra)
	}
	return e, nil
}

func messageOf(e *Object) string {
	message, _ := e.Get("Message")
	return plainText(message)
}

func innerOf(e *Object) *Object {
	v, _ := e.Get("InnerException")
	inner, _ := v.(*Object)
	return inner
}

// chainOf lists an exception and those inside it.
func chainOf(e *Object) (chain []*Object) {
	for ; e != nil && len(chain) < maxNesting; e = innerOf(e) {
		chain = append(chain, e)
	}
	return chain
}

func exceptionText(e *Object) string {
	var parts []string
	for _, e := range chainOf(e) {
		message, _ := e.Get("Message")
		text, _ := message.(string)
		parts = append(parts, e.Type().Name+": "+text)
	}
	return strings.Join(parts, "\n ---> ") + strings.Repeat("\n   --- End of inner exception stack trace ---", len(parts)-1)
}

func defineErrorRecord() {
	t := errorRecordType
	t.New = func(c *Context, _ *Type, args []Value) (Value, error) {
		if len(args) != 4 {
			return nil, NoOverload("new", len(args))
		}
		exception, err := Convert(c, args[0], ExceptionType)
		if err != nil || exception == nil {
			return nil, cmp.Or(err, NoOverload("new", len(args)))
		}
		category, err := Convert(c, args[2], categoryType)
		return &ErrorRecord{Exception: exception.(*Object), ID: plainText(args[1]), Category: plainText(category), Target: args[3]}, err
	}
	t.Property("Exception", getter(func(r *ErrorRecord) Value { return r.Exception }))
	t.Property("TargetObject", getter(func(r *ErrorRecord) Value { return r.Target }))
	t.Property("CategoryInfo", getter(categoryOf))
	t.Property("FullyQualifiedErrorId", getter(func(r *ErrorRecord) Value { return r.ID }))
	t.Property("ErrorDetails", getter(func(r *ErrorRecord) Value { return r.Details })).Set = func(c *Context, self, v Value) (err error) {
		self.(*ErrorRecord).Details, err = Convert(c, v, detailsType)
		return err
	}
	t.Property("InvocationInfo", getter(invocationOf))
	t.Property("ScriptStackTrace", getter(func(r *ErrorRecord) Value {
		if r.Trace == nil {
			return nil
		}
		return r.Trace()
	}))
	detailsType.New = func(c *Context, _ *Type, args []Value) (Value, error) {
		message, err := Join(c, args, " ")
		return NewErrorDetails(message, ""), err
	}
	detailsType.Method("ToString", 0, 0, func(_ *Context, self Value, _ []Value) (Value, error) { return messageOf(self.(*Object)), nil })
	categoryInfo.Method("ToString", 0, 0, func(_ *Context, self Value, _ []Value) (Value, error) {
		v := self.(*Object).values
		return fmt.Sprintf("%s: (%s:%s) [%s], %s", v[0], v[3], v[4], v[1], v[2]), nil
	})
}

// NewErrorDetails makes what an [ErrorRecord] shows in place of its exception's message.
func NewErrorDetails(message, action string) *Object {
	return NewObject(detailsType, "Message", message, "RecommendedAction", action)
}

func categoryOf(r *ErrorRecord) Value {
	number, _ := categoryType.numberOf(r.Category) // NotSpecified if it is unknown
	targetType := ""
	if !IsNull(r.Target) {
		targetType = TypeOf(r.Target).ShortName()
	}
	return NewObject(categoryInfo, "Category", Enum{categoryType, number}, "Activity", cmp.Or(r.Activity, r.Command),
		"Reason", r.Exception.Type().ShortName(), "TargetName", plainText(r.Target), "TargetType", targetType)
}

func invocationOf(r *ErrorRecord) Value {
	name, line, column, text := place(r)
	var command Value
	if r.Command != "" {
		command = NewObject(nil, "Name", r.Command)
	}
	return NewObject(InvocationInfoType, "MyCommand", command, "ScriptLineNumber", line, "OffsetInLine", column, "ScriptName", name, "Line", text,
		"PositionMessage", fmt.Sprintf("At %s:%d char:%d\n+ %s", name, line, column, text), "PSCommandPath", name, "InvocationName", r.Command)
}

func place(r *ErrorRecord) (name string, line, column int, text string) {
	source := r.At.Source
	if source == nil {
		return "", 0, 0, ""
	}
	line, column = source.Position(r.At.Range.Start)
	return source.Name, line, column, source.Line(line)
}
