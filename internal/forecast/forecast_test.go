package forecast_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ish-lang/ish/compiler"
	"github.com/ish-lang/ish/grammar"
	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/forecast"
	"github.com/ish-lang/ish/internal/policy/profile"
	"github.com/ish-lang/ish/internal/resolve"
	"github.com/ish-lang/ish/stdlib"
	"github.com/ish-lang/ish/transpile/pwsh"
	"github.com/ish-lang/ish/transpile/sh"
)

func compile(file *ast.File, err error) (*bytecode.Executable, error) {
	if err != nil {
		return nil, err
	}
	return compiler.Compile(resolve.File(file, resolve.Options{Library: stdlib.Library()}))
}

func mustCompile(t testing.TB, language, text string) *bytecode.Executable {
	t.Helper()
	source := &ast.Source{Name: "script", Text: text}
	var file *ast.File
	var err error
	switch language {
	case "ish":
		file, err = grammar.Parse(source)
	case "pwsh":
		result := pwsh.Translate(source, pwsh.Options{Catalog: stdlib.Library().Dialect("pwsh").Catalog})
		if file = result.File; result.Err != nil {
			err = result.Err
		}
	default:
		result := sh.Translate(source, sh.Options{Zsh: language == "zsh"})
		if file = result.File; result.Err != nil {
			err = result.Err
		}
	}
	program, err := compile(file, err)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return program
}

func read(program *bytecode.Executable) forecast.Forecast {
	return forecast.Reader{Library: stdlib.Library(), Shell: func(code builtin.ShellCode) (*bytecode.Executable, error) {
		return compile(sh.Fragment(code))
	}}.Read(program)
}

// summary gives each item as its builtin, [argv], paths after the initials of their classes, @hosts, and ? if it is unknown.
func summary(items []forecast.Item) string {
	var lines []string
	for _, item := range items {
		words := []string{item.Builtin}
		if len(item.Argv) > 0 {
			words = append(words, fmt.Sprint(item.Argv))
		}
		for _, path := range item.Paths {
			var initials string
			for _, name := range path.Classes.Names() {
				initials += name[:1]
			}
			words = append(words, initials+":"+path.Name)
		}
		for _, host := range item.Hosts {
			words = append(words, "@"+host)
		}
		if item.Unknown != "" {
			words = append(words, "?")
		}
		lines = append(lines, strings.TrimSpace(strings.Join(words, " ")))
	}
	return strings.Join(lines, "; ")
}

// check reads lines of a program, ==> and its summary. In ish, ´ stands for a backquote; ¶ ends a line.
func check(t *testing.T, language, cases string) {
	t.Helper()
	for line := range strings.Lines(strings.TrimSpace(cases)) {
		text, want, _ := strings.Cut(line, "==>")
		text = strings.NewReplacer("´", "`", "¶", "\n").Replace(text)
		if got := summary(read(mustCompile(t, language, text)).Items); got != strings.TrimSpace(want) {
			t.Errorf("%s\n got %s\nwant %s", text, got, strings.TrimSpace(want))
		}
	}
}

func TestIsh(t *testing.T) {
	check(t, "ish", `
print(now(), env("A"), exists("a"))                      ==>
let dir = "build"; fn f() { rm("${dir}/x") }; f()        ==> rm rd:build/x
let mut d = "a"; d = "b"; rm(d)                          ==> rm rd:b
let mut d = "a"; if now() > 1 { d = "b" }; rm(d)         ==> rm rd:a; rm rd:b
let mut d = "a"; while now() > 1 { d += "a" }; rm(d)     ==> rm rd:…
let mut d = "a"; fn f() { d = "b" }; f(); rm(d)          ==> rm rd:a; rm rd:b
let mut d = "a"; try { now() } finally { d = "b" }; rm(d) ==> rm rd:b
fn g() { let mut d = "a"; [1] | map(fn(x) { d = "b" }); rm(d) }; g() ==> rm rd:…
let mut xs = ["a"]; xs[0] = "b"; ´rm ${xs}´              ==> [rm …] d:…
for f in ["a", "b"] { touch("out/${f}") }                ==> touch rw:out/a; touch rw:out/b
fn clean(d) { rm(d) }; clean("a")                        ==> rm rd:a
fn clean(d) { rm(d) }; clean("a"); args() | map(clean)   ==> rm rd:…
fn unused() { rm("a") }                                  ==>
let c = {out: "dist"}; cp("a", c.out)                    ==> cp r:a w:dist
let f = rm; f("a")                                       ==> rm rd:…
["a"] | map(sh)                                          ==> sh […] ?
call("rm", "a"); call("call", "touch", "b"); call(fn() => 1) ==> rm rd:a; touch rw:b
call(args()[0])                                          ==> call ?
"x" | file.write("~/a"); file.backup("b")                ==> file.write w:./~/a; file.backup r:b w:b.bak
cat("a", "src/*.go"); head(3, "b"); "x" | grep("x"); ls() ==> cat r:a r:src/….go; head r:b; ls r:.
http.get("https://Example.com/${now()}"); http.download(args()[0], "f") ==> http_get @example.com; http.download w:f @…
sh("grep -q 'a b' f", {cwd: "sub"})                      ==> sh [grep -q a b f] r:sub/f
spawn(["git", "push"], {stdout: "log"})                  ==> spawn w:log; spawn [git push]
´cat ~/a "~/b" src/*.go < in | tee out 2> /dev/null´     ==> [cat ~/a …/b src/….go] r:~/a r:src/….go r:…; r:in; [tee out] w:out
´${args()}´                                              ==> […] ?
´sh -c ${args()[0]}´                                     ==> [sh -c …] ?
rm("a"); cd("sub"); rm("b"); rm("/c")                    ==> rm rd:a; rm rd:…/b; rm rd:/c
while true { rm("a"); cd("sub") }                        ==> rm rd:…/a`)
}

func TestBash(t *testing.T) {
	check(t, "bash", `
echo hi; [ -f a ] && x=$(printf a); read y; sleep 1 &    ==> [sleep 1]
d=build¶OUT=$d/x¶rm -rf "$OUT/a" $d                      ==> [rm -rf build/x/a build] d:build/x/a d:build
d='a b'; IFS=:; rm $d                                    ==> [rm …] d:…
d=a; read d; rm "$d"                                     ==> [rm …] d:…
d=a¶d=$((1/$#))¶rm "x$d"                                 ==> [rm x…] d:x…
f() { rm a; }; f; g                                      ==> [rm a] d:a; [g]
rm() { :; }; rm a; command rm b                          ==> [rm b] d:b
rm a; rm() { :; }                                        ==> [rm a] d:a
f() { rm a; }; f; rm() { :; }                            ==> [rm a] d:a
if [ $# = 1 ]; then rm() { :; }; fi; rm a                ==> [rm a] d:a
rm() { :; }; for i in 1 2; do rm a; unset -f rm; done    ==> [rm a] d:a
(rm() { :; }); rm a                                      ==> [rm a] d:a
command -v rm; builtin echo; kill 1; exec -a x echo      ==> [kill 1]; [echo]
{ echo; } > a 2>&1 3< b; exec 4<> c; x=$(< d); cat <<< e ==> w:a; r:b; rw:c; r:d; [cat]
trap 'rm -f t' EXIT; trap - INT; eval 'git push'         ==> [rm -f t] d:t; [git push]
trap "$1" EXIT                                           ==> [trap … EXIT] ?
eval "$1"; rm a                                          ==> [eval …] ?; [rm a] d:…/a
source lib.sh                                            ==> [source lib.sh] ?
$1 a                                                     ==> [… a] ?
hash -p /bin/rm ls                                       ==> [hash -p /bin/rm ls] ?
echo "${1@P}"                                            ==> ?
x='a[$(rm b)]'; echo $((x))                              ==> ?
f() { cd sub; }; rm a; f; rm b                           ==> [rm a] d:a; [rm b] d:…/b
trap 'rm t' EXIT; cd sub                                 ==> [rm t] d:…/t
shopt -s nocaseglob; rm a*                               ==> [rm …] d:…`)
}

func TestZsh(t *testing.T) {
	check(t, "zsh", `
print hi; setopt err_exit; integer n=1; whence ls; shopt ==> [shopt]
d='a b'; e=; rm -rf $d $e $d/x                           ==> [rm -rf a b a b/x] d:a b d:a b/x
rm *.o; rm *.o(:r)                                       ==> [rm ….o] d:…; [rm …] d:…
setopt extended_glob; rm a*~b                            ==> [rm …] d:…
noglob rm a*; exec rm b                                  ==> [rm a*] d:a*; [rm b] d:b
command echo; zf_rm a                                    ==> [echo]; [rm a] d:a
rm() { : }; rm a                                         ==>
rm() { : }; for i (1 2) { rm a; unfunction rm }          ==> [rm a] d:a
{ rm a } always { () { rm b } }                          ==> [rm a] d:a; [rm b] d:b
< a > b > c                                              ==> [cat]; r:a; w:b; w:c
eval 'repeat 2 rm a'; trap '() { rm b }' EXIT            ==> [rm a] d:a; [rm b] d:b
TRAPUSR1() { cd sub }; rm a                              ==> [rm a] d:…/a
print *(e:'rm a':)                                       ==> ?
print *(+f)                                              ==> ?
print *.(jpeg|exe)(mh+1)                                 ==>
print ${(e)1}                                            ==> ?
functions[f]='rm a'                                      ==> ?
NULLCMD=rm                                               ==> ?
autoload -Uz colors; autoload f                          ==> [autoload f] ?
emulate sh -c 'rm a'                                     ==> [emulate sh -c rm a] ?
setopt prompt_subst                                      ==> [setopt prompt_subst] ?
emulate sh; print -P '$(rm a)'                           ==> [print -P $(rm a)] ?
zargs -- a -- rm                                         ==> [zargs -- a -- rm] ?`)
}

func TestPowerShell(t *testing.T) {
	check(t, "pwsh", `
Get-Date; Test-Path a; 1 | % { $_.Length }; $env:A = [IO.File]::Exists('a') ==>
$d = 'build'; $e = Join-Path $d x; Remove-Item "$e\a", ($d + 1) -Recurse ==> Remove-Item rd:build/x/a; Remove-Item rd:build1
foreach ($f in 'a', 'b') { Set-Content "out/$f" 1 }       ==> Set-Content rw:out/a; Set-Content rw:out/b
$xs = 'a', 'b'; $xs[0] = 'c'; del $xs                    ==> Remove-Item rd:…
copy -Dest b a; copy -LiteralPath a b; move a            ==> Copy-Item rw:b r:a; Copy-Item rw:b r:a; Move-Item rd:. rd:a
dir | del; gc *.txt | Out-File ~/b; gc -LiteralPath 'a*' ==> Get-ChildItem r:.; Remove-Item rd:…; Get-Content r:….txt; Out-File rw:~/b; Get-Content r:a*
ni d -Name a; ren d/a b; Compress-Archive a b            ==> New-Item rw:d/a; Rename-Item rd:d/b rd:d/a; Compress-Archive rw:b… r:a
$p = @{ Path = 'a' }; del @p                             ==> Remove-Item rd:…
del Env:A; del Temp:/a; del Function:f                   ==> Remove-Item rd:…; ?
irm https://example.com/a -OutFile b                     ==> Invoke-RestMethod rw:b @example.com
git log -n 1 > out; rm ./*.md "a/$args" $null            ==> [git log -n 1]; w:out; [rm ./….md a/…] d:./….md d:a/…
function A { B }; function B { rm a }; A                 ==> [rm a] d:a
function f { rm a }; f; function rm { }                  ==> [rm a] d:a
function rm { }; rm a; if ($args) { function cp { } }; cp a b ==> [cp a b] r:a w:b
function Remove-Item { }; del a                          ==>
Set-Alias go Remove-Item; go a                           ==> Remove-Item rd:a; [go a]
md a                                                     ==> [mkdir a] w:a
& { rm a }; & $args[0]                                   ==> [rm a] d:…/a; […] ?
. ./lib.ps1                                              ==> [./lib.ps1] ?
iex 'rm a'                                               ==> Invoke-Expression ?
$PSDefaultParameterValues['*:Path'] = 'a'                ==> ?
sv PSDefaultParameterValues @{ '*:Path' = 'a' }          ==> ?
$function:f = 'rm a'                                     ==> ?
$ExecutionContext.InvokeCommand.ExpandString('$(rm a)')  ==> .ExpandString ?
del a; cd sub; del b                                     ==> Remove-Item rd:a; Remove-Item rd:…/b
Start-Process rm '-f a' -WorkingDirectory d              ==> Start-Process [rm -f a] d:d/a; Start-Process
[IO.File]::Copy('a', 'b'); New-Object IO.StreamWriter c  ==> [IO.File]::Copy r:a rw:b; [IO.StreamWriter]::new rw:c
(gi a).Delete(); ([xml]'<a/>').Save('b')                 ==> .Delete rd:…; .Save rw:b
'a'.($args[0])()                                         ==> .… ?`)
}

func TestSlightEffectsCount(t *testing.T) {
	got := read(mustCompile(t, "ish", `now(); set_env("A", 1)`))
	if want := effect.Pure | effect.ReadLocal | effect.WriteLocal; got.Classes != want || len(got.Items) > 0 {
		t.Errorf("got %v and %s", got.Classes, summary(got.Items))
	}
}

func TestShellBuiltinsAreKnown(t *testing.T) {
	names := run(t, mustCompile(t, "bash", "compgen -b")).output
	if len(strings.Fields(names)) < 50 {
		t.Fatalf("the shell lists %q", names)
	}
	for name := range strings.FieldsSeq(names) {
		if _, known := profile.Builtin(name); !known {
			t.Errorf("%s is not known to be a builtin", name)
		}
	}
}

func BenchmarkRead(b *testing.B) {
	for _, lines := range []int{1000, 4000} {
		var text strings.Builder
		for i := range lines {
			fmt.Fprintf(&text, "v%d=a; if [ -f x ]; then v%[1]d=b; fi; f%[1]d() { :; }; rm \"$v%[1]d\" \"$v%d\"\n", i, i/2)
		}
		program := mustCompile(b, "bash", text.String())
		b.Run(fmt.Sprint(lines), func(b *testing.B) {
			for b.Loop() {
				read(program)
			}
		})
	}
}
