//go:build unix

package main

import (
	"strings"
	"testing"
)

func TestPowerShellCannotGoOnFromASpentBudget(t *testing.T) {
	p := newProject(t)
	for _, spend := range []string{
		`'a' * 40 + '!' -match '^(a+)+$'`,
		`class K { [string] ToString() { while ($true) { }; return '' } }; throw [K]::new()`,
		`class K { [string] ToString() { return 'a' * 1gb } }; throw [K]::new()`,
	} {
		p.ish("--timeout", "0.5", "--memory-limit", "100", "--pwsh", "-c", "try { "+spend+" } catch { }; 'went' + 'on'").exits(69).hides("wenton")
	}
}

func TestPowerShellStreamsLongFiles(t *testing.T) {
	p := newProject(t, "long.csv", strings.Repeat(strings.Repeat("x", 9999)+"\n", 6000))
	for _, count := range []string{
		`Get-Content long.csv | ForEach-Object { $n++ }`,
		`Import-Csv long.csv -Header a | ForEach-Object { $n++ }`,
		`switch -File long.csv { default { $n++ } }`,
		`foreach ($line in [IO.File]::ReadLines('long.csv')) { $n++ }`,
	} {
		p.ish("--memory-limit", "40", "--pwsh", "-c", "$n = 0; "+count+"; $n").prints("6000\n")
	}
}

func TestPowerShellRefusesEffectsThatItCannotForecast(t *testing.T) {
	p := newProject(t, "a.txt", "old\n")
	for _, hidden := range []string{
		`$name = 'Delete'; Get-Item a.txt | ForEach-Object $name`,
		`(Get-Item a.txt).Delete.Invoke()`,
		`(Get-Item a.txt).psobject.Properties['IsReadOnly'].Value = $true`,
		`function f([IO.StreamWriter]$to) { }; f a.txt`,
	} {
		p.ish("--pwsh", "-c", hidden).exits(70)
		p.holds("a.txt", "old\n")
	}
}

func TestPowerShellChangesNothingUnderWhatIf(t *testing.T) {
	p := newProject(t, "a.txt", "old\n")
	before := p.tree(".")
	p.ish("--pwsh", "-c", `$WhatIfPreference = $true; Get-Item a.txt | ForEach-Object Delete; New-ModuleManifest m.psd1; 1 > a.txt; del a.txt`).exits(0)
	p.matches(".", before)
}

func TestPowerShellSearchesPassOverWhatIsClosed(t *testing.T) {
	p := newProject(t, "src/a.txt", "needle\n").confined()
	for _, search := range []string{
		`Get-ChildItem -Recurse -Force | Select-String needle -Raw`,
		`Get-ChildItem ~, src -Force -Depth 1 -Filter a.txt | Select-Object -Last 1 | Get-Content`,
	} {
		p.ish("--agent", "--pwsh", "-c", search).exits(0).prints("needle\n")
	}
	p.ish("--agent", "--pwsh", "-c", `Select-String . .env`).exits(77)
}
