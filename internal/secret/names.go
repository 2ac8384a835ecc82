// Package secret knows credentials by the names of variables and files and by
// their shape, and removes them from text.
//
// Redaction guards against accidents. It does not find a secret that has been
// encoded or cut up on purpose.
package secret

import (
	"path"
	"slices"
	"strings"
)

// Placeholder gives what a script reads in place of a secret variable.
func Placeholder(name string) string { return "[REDACTED:" + name + "]" }

// IsName reports whether a variable of this name holds a credential or leads to one.
func IsName(variable string) bool { return isSecretName(splitWords(variable)) }

func isSecretName(words []string) bool {
	for i, word := range words {
		before, after := "", ""
		if i > 0 {
			before = words[i-1]
		}
		if i+1 < len(words) {
			after = words[i+1]
		}
		if isSecretWord(before, word, after) {
			return true
		}
	}
	return false
}

func isSecretWord(before, word, after string) bool {
	switch {
	case containsAny(word, "password", "passwd", "passphrase", "credential"):
		return true
	case strings.Contains(word, "secret"):
		return !strings.Contains(word, "secretar")
	case strings.HasSuffix(word, "token"):
		return !describes(after) && !isOneOf(before, "max min num per bos eos pad unk")
	case word == "key" || word == "keys":
		if isKeyKind(before) {
			return !describes(after)
		}
		return word == "key" && after == "" && before != "" &&
			!isOneOf(before, "public pub publishable gpg host sort primary foreign partition cache config idempotency hot meta prefix leader")
	case strings.HasSuffix(word, "key"):
		return isKeyKind(strings.TrimSuffix(word, "key")) && !describes(after)
	}
	switch word {
	case "pass", "pwd", "pat", "dsn", "cookie":
		return before != "" && after == "" && !isOneOf(before, "old first second last single multi one two must should")
	case "auth":
		return after == "" && !isOneOf(before, "use no skip enable disable require") || after == "sock" || after == "config" || after == "header"
	case "webhook":
		return after == "" || after == "url"
	case "authorization", "sshpass", "jwt", "creds", "bearer":
		return after == ""
	}
	return before == "connection" && word == "string"
}

func isKeyKind(word string) bool {
	return isOneOf(word, "api access private signing encryption master license account auth app client deploy session subscription admin service shared hmac")
}

// describes reports whether a name that goes on with this word is about a secret, rather than one itself.
func describes(word string) bool {
	return isOneOf(word, "count limit budget usage length len size type kind name id ids url uri endpoint file path dir "+
		"ttl expiry expires expiration lifetime timeout header prefix arn ref version format policy helper provider source "+
		"enabled required hash sha digest at time date")
}

// splitWords gives the lower-case words of snake_case, kebab-case or camelCase, without digits.
func splitWords(name string) []string {
	words := make([]string, 0, 4)
	for i := 0; i < len(name); i++ {
		if !isLetter(name[i]) {
			continue
		}
		start := i
		for i+1 < len(name) && isLetter(name[i+1]) && (isUpper(name[i]) || isLower(name[i+1])) {
			i++
		}
		words = append(words, strings.ToLower(name[start:i+1]))
	}
	return words
}

// IsFile reports whether a file of this name is one that credentials are kept in.
// Case is ignored, as some file systems ignore it.
func IsFile(file string) bool {
	file = strings.ToLower(strings.ReplaceAll(file, `\`, "/"))
	name := strings.TrimRight(path.Base(file), "~")
	for isOneOf(path.Ext(name), ".bak .old .orig .backup .save") {
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	words := splitWords(name)
	if slices.ContainsFunc(words, func(w string) bool {
		return isOneOf(w, "example sample template tmpl tpl dist defaults schema pub public")
	}) {
		return false
	}
	ext := path.Ext(name)
	switch {
	case ext == ".env":
		return name != "go.env" // the toolchain's settings
	case hasAnyPrefix(name, ".env.", ".env-", ".env_"):
		return !isOneOf(ext, ".md .js .mjs .ts .go .py")
	case hasAnyPrefix(name, "id_rsa", "id_dsa", "id_ecdsa", "id_ed25519"):
		return ext == "" || ext == ".pem" || ext == ".key" || ext == ".ppk"
	case strings.HasPrefix(name, "ssh_host_"):
		return strings.HasSuffix(name, "_key")
	case ext == ".pem":
		return containsAny(name, "key", "private") && !strings.Contains(name, "pubkey")
	case ext == ".json" && hasAnyPrefix(name, "client_secret", "service-account", "service_account"):
		return true
	case isOneOf(ext, ".json .yaml .yml .toml .ini"):
		return isOneOf(strings.TrimLeft(strings.TrimSuffix(name, ext), "."), "credentials secrets application_default_credentials credentials.tfrc")
	}
	return isOneOf(ext, ".p12 .pfx .ppk .jks .keystore .kdbx") ||
		isOneOf(name, ".netrc _netrc .pgpass .pypirc .git-credentials .htpasswd .vault-token .s3cfg .secrets .dev.vars master.key private.key server.key tls.key") ||
		name == "credentials" && isOneOf(path.Base(path.Dir(file)), ".aws .cargo .gem")
}

// Steers reports whether a variable can make a program run other code or go elsewhere.
// Case is ignored, as Windows, npm and the proxy variables ignore it.
func Steers(variable string) bool {
	name := strings.ToUpper(variable)
	if isOneOf(name, harmless) {
		return false
	}
	return isOneOf(name, steering) ||
		hasAnyPrefix(name, "LD_", "DYLD_", "GIT_", "XDG_", "BASH_FUNC_", "NPM_CONFIG_", "YARN_", "PNPM_", "COREPACK_", "BUN_", "DENO_",
			"PYTHON", "PIP_", "UV_", "CGO_", "CARGO_", "RUSTC", "RUSTUP_", "PERL5", "BUNDLE_", "GEM_", "LUA_", "DOTNET_", "CMAKE_", "PKG_CONFIG",
			"SSH_", "SSL_", "OPENSSL_", "DOCKER_", "LESS", "AWS_ENDPOINT_URL", "IRONSHELL_", "ISH_") ||
		hasAnySuffix(name, "_PROXY", "PAGER", "EDITOR", "ASKPASS", "_CA_BUNDLE", "LIBRARY_PATH", "INCLUDE_PATH", "_CONFIG_PATH", "_CONFIG_FILE", "_CONFIG_DIR")
}

const (
	steering = "PATH PATHEXT CDPATH FPATH MANPATH HOME USERPROFILE APPDATA COMSPEC SHELL TMPDIR " +
		"ENV BASH_ENV SHELLOPTS BASHOPTS IFS PS4 PROMPT_COMMAND ZDOTDIR INPUTRC VISUAL BROWSER MANOPT VIMINIT EXINIT " +
		"GCONV_PATH GLIBC_TUNABLES LOCPATH NLSPATH HOSTALIASES LOCALDOMAIN RES_OPTIONS TERMINFO TERMINFO_DIRS " +
		"NODE_OPTIONS NODE_PATH NODE_EXTRA_CA_CERTS NODE_TLS_REJECT_UNAUTHORIZED VIRTUAL_ENV PYENV_ROOT PYENV_VERSION PYTEST_ADDOPTS PYTEST_PLUGINS " +
		"RUBYOPT RUBYLIB PERLLIB PHPRC PHP_INI_SCAN_DIR AWKPATH AWKLIBPATH " +
		"CLASSPATH JAVA_HOME JAVA_OPTS JAVA_TOOL_OPTIONS _JAVA_OPTIONS JDK_JAVA_OPTIONS MAVEN_OPTS GRADLE_OPTS GRADLE_USER_HOME " +
		"GOFLAGS GOROOT GOPATH GOBIN GOENV GOWORK GOPROXY GOSUMDB GONOSUMDB GONOPROXY GOPRIVATE GOINSECURE GOVCS GOAUTH GOTOOLCHAIN " +
		"GOCACHE GOCACHEPROG GOMODCACHE GOTMPDIR GCCGO RUSTFLAGS RUSTDOC RUSTDOCFLAGS " +
		"CC CXX CPP FC AR AS LD CFLAGS CXXFLAGS CPPFLAGS LDFLAGS CPATH COMPILER_PATH GCC_EXEC_PREFIX MAKE MAKEFLAGS GNUMAKEFLAGS MFLAGS MAKEFILES " +
		"TAR_OPTIONS TAPE GZIP ZIPOPT UNZIP GREP_OPTIONS RSYNC_RSH RSYNC_CONNECT_PROG CVS_RSH SVN_SSH HGRCPATH " +
		"CURL_HOME WGETRC NETRC SSLKEYLOGFILE GNUPGHOME KUBECONFIG GH_HOST PGHOST"

	// harmless are members of steering families that scripts set every day.
	harmless = "PYTHONUNBUFFERED PYTHONDONTWRITEBYTECODE PYTHONHASHSEED PYTHONIOENCODING PYTHONUTF8 CARGO_TERM_COLOR CGO_ENABLED"
)

// isOneOf reports whether word is in a list that spaces divide.
func isOneOf(word, list string) bool {
	for item := range strings.SplitSeq(list, " ") {
		if item == word {
			return true
		}
	}
	return false
}

func containsAny(s string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(s, part) })
}

func hasAnyPrefix(s string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}

func hasAnySuffix(s string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(s, suffix) })
}
