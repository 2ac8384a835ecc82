package guard

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"os/user"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/internal/secret"
	"github.com/ish-lang/ish/internal/state"
)

// places are resolved paths.
type places struct {
	writable []string // the workspace first
	closed   []string // the deny list
	temp     string
}

// credentials are the places below a home folder that nothing under the gate may read.
var credentials = [...]string{
	".ssh", ".aws", ".azure", ".gnupg", ".kube", ".netrc", ".npmrc", ".pypirc", ".pgpass", ".git-credentials", ".password-store",
	".vault-token", ".docker/config.json", ".cargo/credentials.toml", ".gem/credentials", ".terraform.d/credentials.tfrc.json",
	".config/gh", ".config/gcloud", ".config/git/credentials", ".config/op", ".local/share/keyrings", "Library/Keychains",
	".mozilla", ".config/google-chrome", ".config/chromium", ".bash_history", ".zsh_history",
	".claude/.credentials.json", ".codex/auth.json", ".gemini/oauth_creds.json",
}

// resolve follows symbolic links as far as the path exists. With entry, one at its end stays.
func resolve(path string, entry bool) string {
	follow := vfs.Resolve
	if entry {
		follow = vfs.ResolveEntry
	}
	if resolved, err := follow(vfs.Real{}, path); err == nil {
		return resolved
	}
	dir, base := vfs.Split(path)
	if dir == "" || base == "" {
		return filepath.Clean(path)
	}
	return filepath.Join(resolve(dir, false), base)
}

func isWithin(folder, path string) bool {
	_, ok := vfs.Within(folder, path)
	return ok
}

func (g *Guard) findWorkspace() (err error) {
	if g.state, err = g.State(); err != nil {
		return err
	}
	g.logFiles = g.AuditFiles(g.state)
	if g.Workspace == "" && (g.Agent || g.Policy != "" && g.Policy != "permissive") {
		g.Workspace = g.Dir
	}
	if g.Workspace == "" {
		return nil
	}
	written := g.Workspace
	g.Workspace = resolve(g.abs(written), false)
	if info, err := os.Stat(g.Workspace); err != nil || !info.IsDir() {
		return misconfigured("the workspace %q is not a folder", written)
	}
	return nil
}

func (g *Guard) findPlaces() (err error) {
	if g.Workspace == "" {
		return nil
	}
	if g.temp, err = g.makeTemp(); err != nil {
		return misconfigured("cannot make a private temporary folder: %w", err)
	}
	g.writable = []string{g.Workspace, g.temp}
	for _, folder := range g.policy.Writable {
		if err := os.MkdirAll(folder, 0o700); err != nil {
			return misconfigured("cannot make the policy's writable folder: %w", err)
		}
		g.writable = append(g.writable, resolve(folder, false))
	}
	files := g.logFiles
	essential := []string{string(g.state), files.Key, files.Log, g.abs(g.get("RBAC_CONFIG")), g.movedHandles(), "/etc/shadow", "/etc/gshadow"}
	for _, home := range g.homes() {
		for _, name := range credentials {
			essential = append(essential, filepath.Join(home, name))
		}
	}
	for i, path := range slices.Concat(essential, g.policy.Unreadable, g.policy.ClosedPaths()) {
		if path == "" {
			continue
		}
		// Where it is a link, both the link and what it leads to are closed.
		for _, resolved := range slices.Compact([]string{resolve(path, true), resolve(path, false), g.inCopy(resolve(path, false))}) {
			if err := g.close(resolved, i < len(essential)); err != nil {
				return err
			}
		}
	}
	return nil
}

// close puts a path on the deny list. The kernel cannot close part of a writable folder, so an essential one must lie outside them.
func (g *Guard) close(path string, essential bool) error {
	if slices.Contains(g.closed, path) {
		return nil
	}
	g.closed = append(g.closed, path)
	i := slices.IndexFunc(g.writable, func(folder string) bool { return isWithin(folder, path) || isWithin(path, folder) })
	switch {
	case i >= 0 && !essential && slices.Contains(g.policy.Unreadable, path):
		g.notice("exposed", path, "programs can read "+path+", as the kernel cannot close part of a writable folder")
	case i < 0 || !essential:
	case g.Agent || g.restricts():
		return misconfigured("%s cannot be a workspace or a writable folder, as it would expose %s", g.writable[i], path).
			WithHint("start in a project's own folder or name one with --workspace, and keep ish's state, log and keys outside it")
	default:
		g.notice("exposed", g.writable[i], "programs can reach ish's state or credentials, as those are in "+g.writable[i])
	}
	return nil
}

func (g *Guard) homes() []string {
	homes := []string{g.home()}
	if account, err := user.Current(); err == nil {
		homes = append(homes, account.HomeDir)
	}
	return slices.DeleteFunc(slices.Compact(homes), func(home string) bool { return !filepath.IsAbs(home) })
}

// makeTemp gives the workspace's own temporary folder, which lasts from one run to the next.
func (g *Guard) makeTemp() (string, error) {
	base := resolve(cmp.Or(g.abs(lookup(g.Env, "TMPDIR")), os.TempDir()), false)
	temp := filepath.Join(base, "ish-"+strconv.Itoa(os.Geteuid())+"-"+state.Key(g.Workspace)[:12])
	err := os.Mkdir(temp, 0o700)
	if !os.IsExist(err) {
		return temp, err
	}
	info, err := os.Lstat(temp)
	if err != nil {
		return "", err
	}
	owner, _, hasOwner := vfs.Owner(info)
	if !info.IsDir() || hasOwner && owner != os.Geteuid() {
		return "", fmt.Errorf("%s is not a folder of yours", temp)
	}
	if hasOwner && info.Mode().Perm() != 0o700 {
		err = os.Chmod(temp, fs.FileMode(0o700))
	}
	return temp, err
}

func (g *Guard) isWritable(path string) bool {
	return g.Workspace == "" || slices.ContainsFunc(g.writable, func(folder string) bool { return isWithin(folder, path) })
}

// closedBy gives the rule that keeps the content of a resolved path from builtins, or "".
func (g *Guard) closedBy(path string) string {
	base := filepath.Base(path)
	switch {
	case g.Workspace == "":
		return ""
	case slices.ContainsFunc(g.closed, func(closed string) bool { return isWithin(closed, path) }):
		return "deny list"
	case strings.HasPrefix(path, "/proc/") && (base == "environ" || base == "mem" || base == "kcore"), path == "/dev/mem":
		return "deny list"
	case g.Agent && (path == vfs.Terminal || strings.HasPrefix(path, "/dev/pts/")):
		return "no prompts in agent mode"
	case g.hidesSecrets() && secret.IsFile(path) && !isFolder(path): // .env is also a name for a Python environment
		return "secret file"
	}
	return ""
}

func isFolder(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.IsDir()
}
