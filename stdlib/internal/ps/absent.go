package ps

import (
	"path"
	"strings"
)

// absentProperties has the short name of a type, and then its properties that have a value in PowerShell and that ish lacks.
const absentProperties = `
FileSystemInfo: PSDrive PSProvider UnixStat ModeWithoutHardLink VersionInfo
PathInfo: Drive Provider
PSDriveInfo: CurrentLocation Description
Process: SI SessionId Handle Handles HandleCount VM PM NPM BasePriority PriorityClass ExitTime MachineName MainModule Modules Threads
 Responding TotalProcessorTime UserProcessorTime PrivilegedProcessorTime PrivateMemorySize PrivateMemorySize64 VirtualMemorySize
 VirtualMemorySize64 PagedMemorySize64 PeakWorkingSet PeakWorkingSet64
AggregateException: InnerExceptions
Guid: Variant Version
Regex: MatchTimeout
IPAddress: ScopeId IsIPv6SiteLocal IsIPv6Teredo IsIPv6UniqueLocal
CultureInfo: Parent NativeName IetfLanguageTag ThreeLetterISOLanguageName CompareInfo IsNeutralCulture
Type: Assembly AssemblyQualifiedName Module GUID Attributes ImplementedInterfaces IsAbstract IsInterface IsSealed DeclaredMembers
 DeclaredMethods DeclaredProperties
ScriptBlock: Ast Attributes StartPosition Id
CommandInfo: Options OutputType ParameterSets DefaultParameterSet
ParameterMetadata: ParameterSets
PSVariable: Attributes Visibility
PSModuleInfo: Definition Guid Tags ExportedCmdlets ExportedVariables NestedModules RequiredModules PowerShellVersion SessionState
InvocationInfo: Statement PositionMessage PipelineLength PipelinePosition CommandOrigin
CallStackFrame: Arguments Position
InformationRecord: TimeGenerated User Computer ProcessId
InternalHost: InstanceId CurrentCulture CurrentUICulture PrivateData Runspace
SessionState: Drive Provider PSVariable InvokeProvider
PSCmdlet: Host InvokeCommand InvokeProvider PagingParameters`

var absent map[string]bool // by the type's name, a colon, and the property's folded name

func defineAbsent() {
	absent = map[string]bool{}
	owner := ""
	for word := range strings.FieldsSeq(absentProperties) {
		if strings.HasSuffix(word, ":") {
			owner = word
		} else {
			absent[owner+fold(word)] = true
		}
	}
}

// lookupAbsent deals with a property that [Lookup] did not find, so that one which PowerShell has never reads as $null.
func lookupAbsent(c *Context, v Value, name string) (x Value, found bool, err error) {
	switch v := v.(type) {
	case string:
		return lineProperty(c, v, name)
	case *Table, *Array:
	case Typed:
		for t := v.Type(); t != nil && t != CustomObjectType; t = t.Base {
			if strings.Contains(t.Name, ".") && absent[t.ShortName()+":"+fold(name)] { // a script's class has no namespace
				return nil, false, Unsupported("the property %s of [%s] is not supported", name, v.Type().Name)
			}
		}
	}
	return nil, false, nil
}

// lineProperty gives what Get-Content notes on a line.
func lineProperty(c *Context, line, name string) (x Value, found bool, err error) {
	key := fold(name)
	if key != "readcount" && key != "pspath" && key != "psparentpath" && key != "pschildname" || c == nil || c.Runspace == nil {
		return nil, false, nil
	}
	places := c.Runspace.Places()
	for at := places.Reading; at != nil; at = at.Outer {
		if at.Line == line {
			notes := map[string]Value{"readcount": at.Number, "pspath": at.Path, "psparentpath": path.Dir(at.Path), "pschildname": path.Base(at.Path)}
			return notes[key], true, nil
		}
	}
	if places.HasRead {
		err = Unsupported("the %s of a line is only known while Get-Content is passing it on", name)
	}
	return nil, false, err
}
