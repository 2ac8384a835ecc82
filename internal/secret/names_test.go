package secret

import (
	"strings"
	"testing"
)

func sorts(t *testing.T, is func(string) bool, yes, no string) {
	t.Helper()
	for list, want := range map[string]bool{yes: true, no: false} {
		for name := range strings.FieldsSeq(list) {
			if is(name) != want {
				t.Errorf("%s: want %v", name, want)
			}
		}
	}
}

func TestIsName(t *testing.T) {
	sorts(t, IsName, `GITHUB_TOKEN TOKEN OPENAI_API_KEY APIKEY API_KEY_2 AWS_SECRET_ACCESS_KEY AWS_SESSION_TOKEN MYSECRETS PGPASSWORD
		GOOGLE_APPLICATION_CREDENTIALS SSH_AUTH_SOCK MYSQL_PWD DB_PASS STRIPE_KEY npm_config__authToken npm_config__auth GH_PAT
		SENTRY_DSN SLACK_WEBHOOK_URL AZURE_STORAGE_CONNECTION_STRING SSHPASS GITHUB_TOKEN_WORK`,
		`TOKENIZERS_PARALLELISM MAX_TOKENS TOKEN_LIMIT PWD OLDPWD KEYMAP KEY PATH HOME GIT_AUTHOR_NAME XAUTHORITY GIT_ASKPASS
		MONKEY SORT_KEY PUBLIC_KEY GIT_CONFIG_KEY_0 SECRETARY BYPASS OAUTH_TOKEN_URL _`)
}

func TestIsFile(t *testing.T) {
	sorts(t, IsFile, `.env a/.env.local .ENV prod.env .env.bak .env~ id_rsa /k/id_ed25519_work id_rsa.old credentials.json C:\a\.env
		.netrc .git-credentials h/.aws/credentials privkey.pem a.p12 secrets.yaml client_secret_1.json`,
		`.env.example .env.sample .env.template .env.local.example example.env id_rsa.pub id_rsa-cert.pub env env.go go.env .envoy
		credentials.go src/credentials cert.pem public_key.pem package.json .env/bin/python secrets.md`)
}

func TestSteers(t *testing.T) {
	sorts(t, Steers, `PATH Path HOME LD_PRELOAD DYLD_INSERT_LIBRARIES GIT_SSH_COMMAND XDG_CONFIG_HOME https_proxy NO_PROXY BASH_ENV ENV
		BASH_FUNC_ls%% PAGER MANPAGER EDITOR PYTHONPATH NODE_OPTIONS GOFLAGS CC MAKEFLAGS npm_config_script_shell LESSOPEN`,
		`LANG TZ NODE_ENV CI DEBUG GOOS GOOD GITHUB_SHA PYTHONUNBUFFERED NO_COLOR FILE_PATH`)
}
