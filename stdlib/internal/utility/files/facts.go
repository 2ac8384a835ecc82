package files

import (
	"io/fs"
	"strconv"
	"strings"
	"time"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/stdlib/internal/filemode"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

// localNow gives the time in the utility's zone, which is UTC if TZ names none.
func localNow(c *utility.Call) time.Time {
	now, _ := c.Host.Now() // it fails only at the end of the budget, as the next action will
	if zone, err := c.Host.Zone(); err == nil {
		return now.In(zone)
	}
	return now
}

// fileTime gives the time of access for 'a', of a change to the inode for 'c', and otherwise of a change to the content.
func fileTime(info fs.FileInfo, which byte) time.Time {
	switch which {
	case 'a':
		return host.AccessTime(info)
	case 'c':
		return host.InodeOf(info).Changed
	}
	return info.ModTime()
}

// shortTime is the date of a long listing, which has the year in place of the hour unless it is recent.
func shortTime(moment, now time.Time) string {
	return moment.In(now.Location()).Format(choose(isRecent(moment, now), "Jan _2 15:04", "Jan _2  2006"))
}

func isRecent(moment, now time.Time) bool {
	const halfYear = 31556952 / 2 * time.Second
	return moment.After(now.Add(-halfYear)) && !moment.After(now.Add(time.Second))
}

func ownerID(info fs.FileInfo, isGroup bool) int {
	uid, gid, _ := vfs.Owner(info)
	return choose(isGroup, gid, uid)
}

type account struct {
	id      int
	isGroup bool
}

// accounts remembers the names of users and groups, as each costs a search.
type accounts map[account]string

// owner gives the name of a file's user or group, or its number if it has none.
func (known accounts) owner(c *utility.Call, info fs.FileInfo, isGroup bool) string {
	a := account{ownerID(info, isGroup), isGroup}
	if known[a] == "" {
		name, err := c.Host.AccountName(a.id, isGroup)
		known[a] = choose(err == nil, name, strconv.Itoa(a.id))
	}
	return known[a]
}

func kindInWords(info fs.FileInfo) string {
	if info.Mode().IsRegular() {
		return choose(info.Size() == 0, "regular empty file", "regular file")
	}
	return map[byte]string{
		'd': "directory", 'l': "symbolic link", 'p': "fifo", 's': "socket", 'c': "character special file", 'b': "block special file",
	}[filemode.Kind(info.Mode())]
}

// indicator gives what ls -F puts after a name.
func indicator(mode fs.FileMode) string {
	if i := strings.IndexByte("dlps", filemode.Kind(mode)); i >= 0 {
		return "/@|="[i : i+1]
	}
	return choose(mode.IsRegular() && mode&0o111 != 0, "*", "")
}

// deviceParts divides a device's number as Linux does.
func deviceParts(device int64) (major, minor int64) {
	return device>>8&0xfff | device>>32&^0xfff, device&0xff | device>>12&0xffffff00
}

// A field is the flags, width and precision of a directive of stat or find, as in %-10.5s.
type field struct {
	flags            string
	width, precision int // the precision is -1 if there is none
}

// cutField reads what follows a %. A point with no digits after it stands for bare.
func cutField(c *utility.Call, text string, bare int) (f field, rest string, err error) {
	take := func(characters string) string {
		before := rest
		rest = strings.TrimLeft(rest, characters)
		return before[:len(before)-len(rest)]
	}
	number := func(absent int) int {
		digits := take("0123456789")
		n, _ := strconv.ParseInt(digits, 10, 32) // one that is too large is as large as can be
		return choose(digits == "", absent, int(n))
	}
	rest = text
	f = field{take("-+ #0'"), number(0), -1}
	if take(".") != "" {
		f.precision = number(bare)
	}
	return f, rest, c.Budget.Reserve(max(f.width, f.precision))
}

func (f field) text(s string) string {
	if f.precision >= 0 {
		s = s[:min(len(s), f.precision)]
	}
	return f.pad(s, " ")
}

func (f field) number(n int64, base int) string {
	digits := strconv.FormatInt(n, base)
	if strings.Contains(f.flags, "#") && n != 0 {
		digits = map[int]string{8: "0", 16: "0x"}[base] + digits
	}
	digits = strings.Repeat("0", max(f.precision-len(digits), 0)) + digits
	return f.pad(digits, choose(strings.Contains(f.flags, "0"), "0", " "))
}

func (f field) pad(s, with string) string {
	if strings.Contains(f.flags, "-") {
		return s + strings.Repeat(" ", max(f.width-len(s), 0))
	}
	return strings.Repeat(with, max(f.width-len(s), 0)) + s
}
