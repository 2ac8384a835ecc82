package profile

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ish-lang/ish/internal/effect"
)

// initials spells classes by their first letters, with ! for privileged, and leaves out exec.
func initials(classes effect.Set) (text string) {
	for i, letter := range "rwdpn-!" {
		if classes&(effect.ReadLocal<<i) != 0 && letter != '-' {
			text += string(letter)
		}
	}
	return text
}

func summary(p Profile) string {
	words := []string{initials(p.Classes)}
	for _, path := range p.Paths {
		words = append(words, initials(path.Classes)+":"+path.Name)
	}
	for _, host := range p.Hosts {
		words = append(words, "@"+host)
	}
	for _, inner := range p.Inner {
		words = append(words, fmt.Sprint(inner))
	}
	return strings.TrimSpace(strings.Join(words, " "))
}

// check reads lines of a command, => and its summary. In a command, _ is a space within a word.
func check(t *testing.T, of func([]string) Profile, cases string) {
	t.Helper()
	for line := range strings.Lines(strings.TrimSpace(cases)) {
		command, want, _ := strings.Cut(line, "=>")
		argv := strings.Fields(command)
		for i := range argv {
			argv[i] = strings.NewReplacer("_", " ", "''", "").Replace(argv[i])
		}
		if got := summary(of(argv)); got != strings.TrimSpace(want) {
			t.Errorf("%s\n got %s\nwant %s", command, got, strings.TrimSpace(want))
		}
	}
}

func TestFiles(t *testing.T) {
	check(t, Of, `
grep -rn /etc/passwd src              => r r:src
grep -A 3 -e /a -e /b one two         => r r:one r:two
grep -f patterns --include *.go -- -x => r r:patterns r:-x
rg -g .env -t go /secret              => r
sed -n /a/p f                         => r r:f
sed -Ei.bak /a/d f g                  => rw rw:f rw:g
sed -i '' /a/d f                      => rw rw:f
sed -e /a/d --in-place f              => rw rw:f
awk -F : /x/ n=1 f                    => r r:f
jq --arg a /b .env data.json          => r r:data.json
head -n 5 -c3 -20 - f /dev/null       => r r:f
sort -t / -k2 -oout in                => rw w:out r:in
cp -r a b dir                         => rw r:a r:b w:dir
cp -t dir a b                         => rw w:dir r:a r:b
cp a                                  => rw
mv a b                                => wd d:a w:b
ln -s /etc/hosts link                 => w w:link
ln -s /etc/hosts                      => w
/bin/rm -rf a -- -b                   => d d:a d:-b
rm --help                             =>
rm a --help                           => d d:a
chmod -x f                            => w w:f
chmod 644 f                           => w w:f
dd if=a of=b bs=1                     => rw r:a w:b
tar czf out.tgz -C src a              => rw r:src/a w:out.tgz
tar -xf in.tar -C out /etc/x          => rw r:in.tar w:out
tar tf in.tar                         => r r:in.tar
ls -la .env                           => r
find src ( -name /x -o ! -type f )    => r r:src
find build -name *.o -delete          => rd rd:build
./remove -rf /                        =>`)
}

func TestNetworkOnlyWhereCertain(t *testing.T) {
	check(t, Of, `
go test ./...                          => rw
go mod download                        => rwn
npm test                               => rw
npm --prefix install run build         => rw
npm install --offline                  => rw
npm install ../local                   => rw
npm ci                                 => rwn
pip list                               => r
pip3.12 list --outdated                => rn
python3 -m pip install -r r.txt        => rwn r:r.txt
python3 script.py -m pip install       => r
cargo build                            => rw
cargo install --path .                 => rw
git commit -m push                     => rw
git log push                           => r
git -C push status                     => r
git -c a=b push -f origin main         => rdn
git push ../bare.git main              => r
git push --help                        => r
git clone ../other                     => rw
git -C sub clone git@Example.com:a/b c => rwn w:sub/c @example.com
curl --version                         =>
curl file:///tmp/x                     =>
curl -sSLo out -H a:b https://u:p@Example.com:8443/x?y => wn w:out @example.com:8443
curl -X POST --data x localhost:3000   => n @localhost:3000
wget -qO- example.com/a                => wn @example.com
ssh -p 22 me@host rm -rf /             => n @host
scp -i key a me@[::1]:b                => rn r:a @[::1]
rsync -a src/ dest/                    => rw r:src/ w:dest/
kubectl version --client               => r
kubectl -n x delete pod p              => rdn
docker ps                              => r
kill -9 1                              => p`)
}

func TestInnerCommands(t *testing.T) {
	check(t, Of, `
sudo -u root env A=1 timeout -s KILL 5 rm -r x => d! d:x [env A=1 timeout -s KILL 5 rm -r x] [timeout -s KILL 5 rm -r x] [rm -r x]
xargs -0 -n1 rm -f                   => d d:… [rm -f …]
xargs -I % cp % out/%                => rw r:… w:out/… [cp … out/…]
xargs git                            => r [git …]
find . -exec grep -l x {} + -delete  => rd r:… rd:. [grep -l x …]
find . -execdir touch done ;         => rw w:…/done r:. [touch done]
env -C sub touch f                   => w w:sub/f [touch f]
nice -n 5 nohup git push             => rn [nohup git push] [git push]
sh -ec echo_hi;git_push|tee_"a"      => rwn w:a [git push] [tee a]
bash -c cd_sub&&rm_x_$y              => d d:…/x d:… [rm x …]
sh -c eval_$x                        => […]
sh script.sh -c rm                   =>`)
}

func TestPossible(t *testing.T) {
	check(t, Possible, `
git …              => rwdn w:… @…
git commit -m …    => rw
sed … f            => rw r:f rw:…
curl https://…/x   => n @…
curl https://a.b/… => n @a.b
rm build/…         => d d:build/…
find … -name x     => rwd rwd:…
… x                => rwdpn!
sh -c …            => rwdpn! […]`)
}

func TestEveryLineIsWellFormed(t *testing.T) {
	roles := strings.Fields("text read write edit destroy archive dir url remote from to command module exec execdir script marker")
	if len(sections()) < 100 {
		t.Fatalf("only %d programs", len(sections()))
	}
	headers := 0
	for line := range strings.Lines(programs) {
		if names, _, found := strings.Cut(line, ":"); found && line[0] != '#' && line[0] != '\t' {
			headers += len(strings.Fields(names))
		}
	}
	if headers != len(sections()) {
		t.Errorf("%d names, of which %d are distinct", headers, len(sections()))
	}
	for name := range sections() {
		lookup(name).each(func(e *entry) {
			for _, as := range e.roles {
				if !slices.Contains(roles, string(as)) {
					t.Errorf("%s: unknown role %q", name, as)
				}
			}
		})
	}
}

// Hiding any of a command's arguments must lose nothing.
func TestPossibleCoversOf(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var names []string
	for name := range sections() {
		names = append(names, name)
	}
	slices.Sort(names)
	for _, name := range names {
		words := []string{"a", "b/c", "../d", "http://h/x", "h:p", "rm", "k=v", ";", "{}", "--", ""}
		lookup(name).each(func(e *entry) { words = append(words, e.names...) })
		for range 400 {
			argv, hidden := []string{name}, []string{name}
			for range random.IntN(6) {
				word := words[random.IntN(len(words))]
				argv, hidden = append(argv, word), append(hidden, word)
				if random.IntN(4) == 0 {
					hidden[len(hidden)-1] = word[:random.IntN(len(word)+1)*random.IntN(2)] + Unknown
				}
			}
			if got, possible := Of(argv), Possible(hidden); !covers(possible, got) {
				t.Errorf("%q: %s\nis not within %q: %s", argv, summary(got), hidden, summary(possible))
				break
			}
		}
	}
}

func covers(possible, p Profile) bool {
	if possible.Classes == effect.All {
		return true
	}
	for _, path := range p.Paths {
		for _, candidate := range possible.Paths {
			if Fits(candidate.Name, path.Name) {
				path.Classes &^= candidate.Classes
			}
		}
		if path.Classes != 0 {
			return false
		}
	}
	for _, host := range p.Hosts {
		if !slices.ContainsFunc(possible.Hosts, func(word string) bool { return Fits(word, host) }) {
			return false
		}
	}
	return possible.Classes.Covers(p.Classes)
}

func BenchmarkOf(b *testing.B) {
	for b.Loop() {
		Of([]string{"git", "commit", "-m", "message"})
	}
}
