package engine

import (
	"runtime"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// version is that of the PowerShell whose behaviour this is.
const version = "7.6.0"

// automaticVariable gives what computes a variable that depends on the running code, or nil.
func automaticVariable(key string) func(*Runspace) ps.Value {
	switch key {
	case "_", "psitem":
		return func(r *Runspace) ps.Value { return r.item }
	case "this":
		return func(r *Runspace) ps.Value { return r.this }
	case "?":
		return func(r *Runspace) ps.Value { return !r.failed }
	case "args":
		return (*Runspace).arguments
	case "input":
		return (*Runspace).input
	case "pscmdlet":
		return (*Runspace).cmdletObject
	case "myinvocation":
		return func(r *Runspace) ps.Value { return r.call.invocation() }
	case "psboundparameters":
		return func(r *Runspace) ps.Value { return r.call.boundTable() }
	case "psscriptroot":
		return func(r *Runspace) ps.Value { return folderOf(r.file) }
	case "pscommandpath":
		return func(r *Runspace) ps.Value { return r.file }
	case "pwd":
		return (*Runspace).location
	}
	return nil
}

func (r *Runspace) arguments() ps.Value {
	if r.args == nil {
		return ps.NewArray()
	}
	return r.args
}

func (r *Runspace) input() ps.Value {
	_ = r.call.readInput() // it has the lines that could be read
	return inputEnumerator{r.call}
}

// predefined gives a variable that every script starts with, which is made when it is first named, or nil.
func (r *Runspace) predefined(key string) *Variable {
	if v := r.global.variables[key]; v != nil && !v.Private {
		return v
	}
	v := r.newPredefined(key)
	if v != nil {
		r.global.Define(v)
	}
	return v
}

func (r *Runspace) newPredefined(key string) *Variable {
	constant := func(name string, v ps.Value) *Variable { return &Variable{Name: name, Value: v, Constant: true} }
	preference := func(name string, a action) *Variable {
		return &Variable{Name: name, Value: a.value(), rules: &Parameter{Name: name, typeName: actionType.Name}}
	}
	switch key {
	case "null":
		return constant("null", nil)
	case "true":
		return constant("true", true)
	case "false":
		return constant("false", false)
	case "error":
		return constant("Error", r.errors)
	case "home":
		home, _ := r.own.Host.Home()
		return constant("HOME", home)
	case "pid":
		pid, _ := r.own.Host.PID()
		return constant("PID", pid)
	case "islinux":
		return constant("IsLinux", runtime.GOOS == "linux")
	case "ismacos":
		return constant("IsMacOS", runtime.GOOS == "darwin")
	case "iswindows":
		return constant("IsWindows", runtime.GOOS == "windows")
	case "iscoreclr":
		return constant("IsCoreCLR", true)
	case "psedition":
		return constant("PSEdition", "Core")
	case "psculture":
		return constant("PSCulture", "")
	case "psuiculture":
		return constant("PSUICulture", "")
	case "shellid":
		return constant("ShellId", "Microsoft.PowerShell")
	case "psversiontable":
		return constant("PSVersionTable", r.versionTable())
	case "host":
		return constant("Host", r.hostObject())
	case "psstyle":
		return constant("PSStyle", styleObject())
	case "executioncontext":
		return constant("ExecutionContext", executionContext())
	case "erroractionpreference":
		return preference("ErrorActionPreference", proceed)
	case "warningpreference":
		return preference("WarningPreference", proceed)
	case "progresspreference":
		return preference("ProgressPreference", proceed)
	case "verbosepreference":
		return preference("VerbosePreference", silentlyContinue)
	case "debugpreference":
		return preference("DebugPreference", silentlyContinue)
	case "informationpreference":
		return preference("InformationPreference", silentlyContinue)
	case "confirmpreference":
		return &Variable{Name: "ConfirmPreference", Value: ps.Enum{Of: impactType, Number: 3}}
	case "whatifpreference":
		return &Variable{Name: "WhatIfPreference", Value: false}
	case "psnativecommanduseerroractionpreference":
		return &Variable{Name: "PSNativeCommandUseErrorActionPreference", Value: false}
	case "psdefaultparametervalues":
		return &Variable{Name: "PSDefaultParameterValues", Value: ps.NewTable(nil)}
	case "formatenumerationlimit":
		return &Variable{Name: "FormatEnumerationLimit", Value: 4}
	case "outputencoding":
		return &Variable{Name: "OutputEncoding", Value: r.plainUTF8()}
	case "profile":
		home, _ := r.own.Host.Home()
		return &Variable{Name: "PROFILE", Value: home + "/.config/powershell/Microsoft.PowerShell_profile.ps1"}
	case "errorview":
		return &Variable{Name: "ErrorView", Value: "ConciseView"}
	}
	return nil
}

func (r *Runspace) plainUTF8() (v ps.Value) {
	if t, err := ps.FindType(nil, "Text.UTF8Encoding"); err == nil {
		v, _ = ps.New(r.own, t, false) // it fails only when the budget has ended
	}
	return v
}

// versionAs gives the version as a value of a type that another package defines.
func (r *Runspace) versionAs(typeName string) ps.Value {
	t, err := ps.FindType(nil, typeName)
	if err != nil {
		return version
	}
	v, _ := ps.Convert(r.own, version, t)
	return v
}

func (r *Runspace) versionTable() ps.Value {
	platform := "Unix"
	if runtime.GOOS == "windows" {
		platform = "Win32NT"
	}
	facts, _ := r.own.Host.Platform()
	table := ps.NewTable(nil)
	table.Set("PSVersion", r.versionAs("semver"))
	table.Set("PSEdition", "Core")
	table.Set("OS", facts.OS+" "+facts.Kernel)
	table.Set("Platform", platform)
	return table
}
