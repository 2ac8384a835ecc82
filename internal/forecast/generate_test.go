package forecast_test

import (
	"math/rand/v2"
	"strings"
)

// A language maps the name of each rule to its choices, a line each, in which «name» stands for another rule.
// The first choice must end the recursion.
type language map[string]string

func (l language) generate(random *rand.Rand, rule string, depth int) string {
	choices := strings.Split(strings.TrimSpace(l[rule]), "\n")
	rest := choices[0]
	if depth < 6 {
		rest = choices[random.IntN(len(choices))]
	}
	var text strings.Builder
	for rest != "" {
		before, after, found := strings.Cut(rest, "«")
		text.WriteString(before)
		if rule, rest, _ = strings.Cut(after, "»"); found {
			text.WriteString(l.generate(random, rule, depth+1))
		}
	}
	return strings.NewReplacer("´", "`", "¶", "\n").Replace(text.String())
}

var languages = map[string]language{"ish": {
	"program": `let mut x = «name»; let mut y = «name»; let k = «name»; let mut xs = [«name»]; let mut z = «name»¶` +
		`fn f(p) { «tried»; «use p» }¶fn g(p = «name») { x = «text»; «use p»; p }¶«tried»¶«call»¶«tried»¶«call»¶«tried»`,
	"call":  "try { f(«text») } catch e { }\ntry { touch(g()) } catch e { }\ntry { g(«text») } catch e { }\ntry { xs | map(f) } catch e { }",
	"tried": `try { «statement» } catch e { «set» }¶try { «statement» } catch e { }`,
	"use p": "touch(p)\nrm(p, true)\n´cat ${p}´\np = «name»; touch(p)\n[1] | map(fn(i) => touch(p))",
	"name":  "\"a\"\n\"b\"\n\"d\"\n\"d/c\"\n\"new\"\n\"-i\"\n\"*.txt\"\n\"~\"",
	"text": `
«name»
x
y
z
z
k
"${«text»}«letter»"
(«text» + "«letter»")
xs[0]
({a: «text», b: «text»}).b
(if «test» { «text» } else { «text» })
(env("NONE") ?? «text»)
upper(«text»)`,
	"letter": "1\n.txt\n/e",
	"test":   "true\nfalse\nis_file(«text»)\nx == y\nlen(z) > 1",
	"set":    "z = «text»\nx = «text»\ny = «text»\nz += \"«letter»\"\nxs += [«text»]\nxs[0] = «text»\nxs = [«text», ...xs]",
	"statement": `
«effect»
«effect»
«effect»; «statement»
«set»; «effect»
«set»; «statement»; «effect»
if «test» { «statement» } else { «set» }; «effect»
for v in [«text», «text»] { «effect»; z = v }
for v in xs { touch(v); «set» }
for i in range(2) { «statement»; if «test» { continue }; «set» }
for i in range(2) { try { «effect»; if «test» { break } } finally { «set» } }; «effect»
try { «set»; cat(«text»); «set» } catch e { «effect» } finally { «set» }; «effect»
let mut c = «text»; let h = fn() { c = «text» }; h(); touch(c)
let c = «text»; let h = fn(s) => touch(c + s); h("1")
match «text» { "a" | "b" => touch("m"), other => touch(other) }
cd("d")`,
	"effect": `
touch(«text»)
rm(«text», true)
mkdir(«text»)
cp(«text», «text»)
mv(«text», «text»)
file.write(«text», "1")
"1" | file.append(«text»)
file.backup(«text», "«letter»")
file.replace(«text», "1", "2")
print(cat(«text», «text»))
print(head(1, «text»))
print(grep("1", «text»))
print(ls(«text»))
save(«text» + ".json", 1)
fs.symlink("b", «text»)
fs.tempfile()
[«text»] | map(touch)
call("touch", «text»)
rm(...[«text», true])
http.get("http://host.invalid/" + «text»)
sh(["sed", «text», «text», ...xs], {cwd: "d"})
sh("cp 'a' ${«text»}")
wait(spawn(["git", "push"], {stdout: «text»}))
wait(spawn("git log", {cwd: "d", stderr: «text»}))
´cp «word» «word»´
´sed «word» «word» < «word»´
´grep «word» «word» | tee «word» > «word»´
´rm ${xs} «word»´`,
	"word": "a\n${«text»}\nd/${«text»}\n*.txt\nd/*\n./*\n**/c\n~/h\n\"${«text»}\"",
}, "bash": {
	"program": `x=«name»; Y=«name»; z=«name»¶f() { «statement»; touch "$1"; }¶«line»¶«line»¶«line»¶«line»¶wait`,
	"line":    "«statement»\nf «word»; «statement»\n«statement»¶«set»",
	"name":    "a\nb\nd\nd/c\nnew\n-i\n'*.txt'\n'a b'",
	"word":    "«name»\n$x\n\"$x\"\n\"$Y\"\n$z\n\"$z\"\nd/$x\n\"${x}1\"\n*.txt\nd/*\n~/h\n${none:-«name»}\n\"$(echo «name»)\"\n{a,b}\n[ab]*",
	"set":     "x=«name»\nY=«name»\nz=$x\nz=d/$Y\nx+=1\nz=$((1/$#))\nexport Y=«name»",
	"test":    "true\nfalse\n[ -f «name» ]\n[[ $x == a ]]",
	"statement": `
«effect»
«effect»
«set»; «effect»
«effect»; «statement»
«set»; «statement»; «effect»
if «test»; then «statement»; else «set»; fi; «effect»
for v in «word» «word»; do «effect»; z=$v; done
case $x in a) «set»;; *) «effect»;; esac
(«set»; «statement»); «effect»
{ «statement»; } > «word»
«test» && «set»; «effect»
«effect» | { «effect»; }
«rare»; «effect»`,
	"rare": `
read x <<< «name»
cd d
IFS=/
shopt -s nullglob
rm() { touch mark; }
unset -f rm
trap 'rm t' EXIT
eval 'cp a ev'
readonly Y`,
	"effect": `
touch «word»
rm -f «word»
cp «word» «word»
sed «word» «word» «word»
grep «word» «word» >> «word»
echo 1 > «word»
echo 1 &> «word»
read -r line < «word»
: "$(< «word»)"
exec 3> «word»
command rm «word»
env A=1 mv «word» «word»
xargs rm < «word»
git push «word»
curl -o «word» http://host.invalid/`,
}, "pwsh": {
	"program": `$x = «name»; $y = «name»; $z = «name»; $xs = «name», «name»¶function f($p) { «statement»; touch $p }¶«line»¶«line»¶«line»`,
	"line":    "«statement»\nf «text»; «statement»\n«statement»¶«set»",
	"name":    "'a'\n'b'\n'd'\n'd\\c'\n'new'\n'-i'\n'*.txt'\n'~/h'",
	"text":    "«name»\n«name»\n$x\n$y\n$z\n\"d/$x\"\n($x + '1')\n(Join-Path d «text»)\n$xs[0]\n$x.ToUpper()",
	"word":    "«text»\n«text»\na\nd/*\n[ab]*\n~/h\n$xs\na,b",
	"set":     "$x = «name»\n$y = «text»\n$z = $x\n$x += '1'\n$z = 1 / 0\n$xs[0] = «name»",
	"test":    "$true\n$false\nTest-Path «text»\n$x -eq 'a'",
	"statement": `
«effect»
«effect»
«set»; «effect»
«effect»; «statement»
«set»; «statement»; «effect»
if («test») { «statement» } else { «set» }; «effect»
foreach ($v in «text», «text») { «effect»; $z = $v }
switch ($x) { a { «set» } default { «effect» } }
try { «set»; gc «text» -ea Stop; «set» } catch { «effect» }; «effect»
& { «set»; «statement» }; «effect»
1, 2 | % { «effect»; «set» }
«rare»; «effect»`,
	"rare": `
cd d
function rm { touch mark }
function Copy-Item { touch mark }
Set-Alias cp Remove-Item
$env:A = 1`,
	"effect": `
Set-Content «word» 1
1 | Out-File -Append «text»
Get-Content «word» | Add-Content -LiteralPath «text»
Remove-Item «word» -Recurse
dir «word» -File | del
Copy-Item «word» «text» -Recurse
copy -Destination «text» «word»
Move-Item «word»
Rename-Item «text» «text»
New-Item «text» -Force
ni -Path d -Name «text» -Type Directory
ni «text» -Type SymbolicLink -Target b -Force
Select-String 1 «word»
Compress-Archive «word» «text»
New-TemporaryFile
$named = @{ Path = «text» }; Clear-Content @named
irm http://host.invalid/ -OutFile «text»
Start-Process sed «text», b -Wait
[IO.File]::WriteAllText(«text», '1')
[IO.File]::Move(«text», «text»)
[IO.Directory]::CreateDirectory(«text»)
(New-Object IO.StreamWriter «text»).Close()
(gi «text»).CopyTo(«text»)
1 > «text»
rm -f «word»
cp «word» «word»
grep «word» «word» >> «text»
git push «word»`,
}}
