package dotnet

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

var (
	versionType = &ps.Type{Name: "System.Version", Aliases: []string{"version"}, Interfaces: []*ps.Type{ps.ComparableType}}
	semverType  = &ps.Type{Name: automation + "SemanticVersion", Aliases: []string{"semver"}, Interfaces: []*ps.Type{ps.ComparableType}}
)

// A Version has two to four numbers, and -1 for each that it lacks.
type Version [4]int

// newVersion makes a Version of up to four numbers.
func newVersion(numbers ...int) Version {
	v := Version{0, 0, -1, -1}
	copy(v[:], numbers)
	return v
}

// Type implements [ps.Typed].
func (Version) Type() *ps.Type { return versionType }

// Compare implements [ps.Ordered].
func (v Version) Compare(other ps.Value) int {
	w := other.(Version)
	return slices.Compare(v[:], w[:])
}

func (v Version) String() string { return strings.Join(v.parts(), ".") }

func (v Version) parts() (parts []string) {
	for _, n := range v {
		if n >= 0 {
			parts = append(parts, strconv.Itoa(n))
		}
	}
	return parts
}

func parseVersion(text string) (ps.Value, error) {
	parts := strings.Split(text, ".")
	if len(parts) < 2 || len(parts) > 4 {
		return nil, ps.Fail("System.ArgumentException", "Version string portion was too short or too long. (Parameter 'input')")
	}
	v := newVersion()
	for i, part := range parts {
		n, err := parseNumber(ps.IntType, part, integerStyle)
		if err != nil {
			return nil, err
		}
		if v[i] = n.(int); v[i] < 0 {
			return nil, negative("input", v[i])
		}
	}
	return v, nil
}

// A Semver is a semantic version.
type Semver struct {
	Numbers           [3]int
	PreRelease, Build string
}

// Type implements [ps.Typed].
func (Semver) Type() *ps.Type { return semverType }

func (v Semver) String() string {
	text := newVersion(v.Numbers[:]...).String()
	if v.PreRelease != "" {
		text += "-" + v.PreRelease
	}
	if v.Build != "" {
		text += "+" + v.Build
	}
	return text
}

// Compare implements [ps.Ordered].
func (v Semver) Compare(other ps.Value) int {
	w := other.(Semver)
	if order := slices.Compare(v.Numbers[:], w.Numbers[:]); order != 0 || v.PreRelease == "" || w.PreRelease == "" {
		return cmp.Or(order, cmp.Compare(len(w.PreRelease), len(v.PreRelease)))
	}
	return slices.CompareFunc(strings.Split(v.PreRelease, "."), strings.Split(w.PreRelease, "."), func(a, b string) int {
		switch {
		case isDigits(a) && isDigits(b):
			return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
		case isDigits(a):
			return -1
		case isDigits(b):
			return 1
		}
		return cmp.Compare(a, b)
	})
}

func parseSemver(text string) (ps.Value, error) {
	rest, build, hasBuild := strings.Cut(text, "+")
	numbers, preRelease, hasPreRelease := strings.Cut(rest, "-")
	v, parts := Semver{PreRelease: preRelease, Build: build}, strings.Split(numbers, ".")
	isLabel := func(label string) bool {
		return label != "" && strings.Trim(lower(label), asciiLetters+asciiDigits+".-") == ""
	}
	ok := len(parts) <= 3 && (!hasBuild || isLabel(build)) && (!hasPreRelease || isLabel(preRelease))
	for i := 0; ok && i < len(parts); i++ {
		n, err := strconv.ParseUint(parts[i], 10, 31)
		v.Numbers[i], ok = int(n), err == nil
	}
	if !ok {
		return nil, badNumber(text)
	}
	return v, nil
}

// versionParser also casts a number, or the other kind of version, by its text.
func versionParser(t *ps.Type, parse func(string) (ps.Value, error)) {
	parser(t, parse)
	t.From = func(c *ps.Context, _ *ps.Type, v ps.Value) (ps.Value, error) {
		if semver, ok := v.(Semver); ok {
			v = newVersion(semver.Numbers[:]...)
		}
		if _, isVersion := v.(Version); !isVersion && !ps.IsNumber(v) && ps.TypeOf(v) != ps.StringType {
			return nil, nil
		}
		text, _ := ps.Text(c, v) // none of those fails
		return parse(text)
	}
	method(t, "CompareTo(object)", func(c *ps.Context, self ps.Value, a arguments) (ps.Value, error) {
		return ps.Compare(c, self, a[0], true)
	})
	ps.Register(t)
}

func defineVersions() {
	versionParser(versionType, parseVersion)
	versionType.New = func(c *ps.Context, _ *ps.Type, args []ps.Value) (ps.Value, error) {
		text, err := ps.Join(c, args, ".")
		if err != nil || len(args) == 0 {
			return newVersion(), err
		}
		return parseVersion(text)
	}
	for i, name := range []string{"Major", "Minor", "Build", "Revision"} {
		property(versionType, name, func(v Version) int { return v[i] })
	}
	property(versionType, "MajorRevision", func(v Version) int16 { return int16(v[3] >> 16) })
	property(versionType, "MinorRevision", func(v Version) int16 { return int16(v[3]) })
	method(versionType, "ToString(int)", func(_ *ps.Context, v Version, a arguments) (ps.Value, error) {
		if parts := v.parts(); a.int(0) < 0 || a.int(0) > len(parts) {
			return nil, ps.Fail("System.ArgumentException", "Argument must be between 0 and %d. (Parameter 'fieldCount')", len(parts))
		}
		return strings.Join(v.parts()[:a.int(0)], "."), nil
	})

	versionParser(semverType, parseSemver)
	constructor(semverType, "new(string, int?, int?, string?, string?)", func(_ *ps.Context, _ *ps.Type, a arguments) (ps.Value, error) {
		if !a.has(1) {
			return parseSemver(a.text(0))
		}
		v := Semver{[3]int{0, a.int(1), a.int(2)}, a.text(3), a.text(4)}
		return parseSemver(a.text(0) + v.String()[1:])
	})
	for i, name := range []string{"Major", "Minor", "Patch"} {
		property(semverType, name, func(v Semver) int { return v.Numbers[i] })
	}
	property(semverType, "PreReleaseLabel", func(v Semver) ps.Value { return ps.TextOrNull(v.PreRelease) })
	property(semverType, "BuildLabel", func(v Semver) ps.Value { return ps.TextOrNull(v.Build) })
}
