package files

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func df() *utility.Utility {
	return &utility.Utility{
		Name: "df", Effects: reads, Touches: utility.ReadsOperands, Run: runDf,
		Flags: "B|block-size= h|human-readable H|si k l|local m output[=] P|portability T|print-type t|type= x|exclude-type= total",
	}
}

// diskOf finds the file system that holds a file.
func diskOf(c *utility.Call, name string) (found host.Disk, err error) {
	resolved, err := c.Host.RealPath(name)
	if err != nil {
		return found, err
	}
	disks, err := c.Host.Disks()
	for _, disk := range disks {
		if isWithin(disk.Mount, resolved) && len(disk.Mount) > len(found.Mount) {
			found = disk
		}
	}
	return found, err
}

func runDf(c *utility.Call) error {
	u, err := unitFor(c, 1024)
	if err != nil {
		return err
	}
	var disks []host.Disk
	if len(c.Operands) == 0 {
		disks, err = c.Host.Disks()
	} else {
		err = each(c, c.Operands, func(name string) error {
			disk, err := diskOf(c, name)
			if err == nil {
				disks = append(disks, disk)
			}
			return because(err, "%s", c.QuoteIfNeeded(name))
		})
	}
	disks = slices.DeleteFunc(disks, func(d host.Disk) bool {
		return c.Has("t") && !slices.Contains(c.Values("t"), d.Type) || slices.Contains(c.Values("x"), d.Type)
	})
	switch {
	case err != nil || len(disks) == 0 && c.Status != 0:
		return err
	case len(disks) == 0:
		return errors.New("no file systems processed")
	case c.Has("total"):
		total := host.Disk{Device: "total", Mount: "-", Type: "-"}
		for _, d := range disks {
			total.Total, total.Used, total.Available = total.Total+d.Total, total.Used+d.Used, total.Available+d.Available
		}
		disks = append(disks, total)
	}
	names := "source," + choose(c.Has("T") || c.Has("output"), "fstype,", "") + "size,used,avail,pcent,target"
	lines := make([]string, 1+len(disks))
	for name := range strings.SplitSeq(choose(c.Value("output") == "", names, c.Value("output")), ",") {
		heading, width, cell := diskColumn(c, name, u)
		if cell == nil {
			return utility.Usage("option --output: field %s unknown", c.QuoteValue(name))
		}
		cells, isText := []string{heading}, name == "source" || name == "fstype" || name == "target"
		for _, d := range disks {
			cells = append(cells, cell(d))
		}
		for _, text := range cells {
			width = max(width, len(text))
		}
		for i, text := range cells {
			lines[i] += fmt.Sprintf("%*s ", choose(isText, -width, width), text)
		}
	}
	for _, line := range lines {
		c.Printf("%s\n", strings.TrimRight(line, " "))
	}
	return nil
}

func diskColumn(c *utility.Call, name string, u unit) (heading string, leastWidth int, cell func(host.Disk) string) {
	switch name {
	case "source":
		return "Filesystem", 14, func(d host.Disk) string { return d.Device }
	case "fstype":
		return "Type", 4, func(d host.Disk) string { return d.Type }
	case "size":
		heading = strings.Replace(unit{size: 1024, scales: true}.format(u.size), ".0", "", 1)
		heading = choose(c.Has("P"), fmt.Sprint(u.size), heading+choose(u.size < 1024, "B", "")) + "-blocks"
		return choose(u.scales, "Size", heading), 5, func(d host.Disk) string { return u.format(int64(d.Total)) }
	case "used":
		return "Used", 5, func(d host.Disk) string { return u.format(int64(d.Used)) }
	case "avail":
		return choose(u.scales || c.Has("output"), "Avail", "Available"), 5, func(d host.Disk) string { return u.format(int64(d.Available)) }
	case "pcent":
		return choose(c.Has("P") && !u.scales, "Capacity", "Use%"), 4, func(d host.Disk) string {
			return fmt.Sprint(divideUp(int64(d.Used)*100, max(int64(d.Used+d.Available), 1)), "%")
		}
	case "target":
		return "Mounted on", 0, func(d host.Disk) string { return d.Mount }
	}
	return "", 0, nil
}
