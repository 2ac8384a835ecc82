package secret

import "strings"

// A shape is a kind of secret that a prefix of at least three bytes gives away.
type shape struct {
	prefix string
	match  func(s *scanner, start, body int) span // body is where the prefix ends
}

func allShapes() (shapes []shape) {
	add := func(prefixes string, match func(*scanner, int, int) span) {
		for prefix := range strings.SplitSeq(prefixes, ",") {
			shapes = append(shapes, shape{prefix, match})
		}
	}
	anything := func(string) bool { return true }
	notWords := func(body string) bool { return isMixed(body) || len(body) >= 30 && !strings.ContainsAny(body, "_-.") }

	add("ghp_,gho_,ghu_,ghs_,ghr_,github_pat_", token(20, isWord, notWords))                        // GitHub
	add("glpat-,glrt-,gldt-,glptt-", token(20, isBase64URL, notWords))                              // GitLab
	add("sk-ant-,sk-proj-,sk-svcacct-,sk-admin-,sk-or-", token(16, isBase64URL, notWords))          // Anthropic, OpenAI, OpenRouter
	add("sk-,xai-,pplx-,gsk_,hf_,r8_", token(20, isAlnum, notWords))                                // other model providers
	add("sk_live_,sk_test_,rk_live_,rk_test_,whsec_", token(16, isAlnum, anything))                 // Stripe
	add("xoxb-,xoxp-,xoxa-,xoxr-,xoxs-,xoxe-,xapp-", token(16, isBase64URL, isMixed))               // Slack
	add("hooks.slack.com/services/", token(30, isBase64, isMixed))                                  // Slack's webhooks
	add("AIza", token(35, isBase64URL, func(body string) bool { return len(body) < 40 }))           // Google
	add("GOCSPX-,ya29.", token(24, isBase64URL, notWords))                                          // Google's OAuth
	add("ya29.c.,hvs.,SG.", token(40, isDotted, isRandom))                                          // Google, Vault, SendGrid
	add("AKIA,ASIA,ABIA,ACCA", token(16, isAlnum, isAWSKeyID))                                      // AWS
	add("npm_,dop_v1_,doo_v1_,shpat_,shpss_,lin_api_,sbp_,ntn_,dapi", token(32, isAlnum, isMixed))  // npm, DigitalOcean, Shopify, Linear, Supabase, Notion, Databricks
	add("pypi-AgE,dckr_pat_,tskey-,glsa_,ATATT3,AGE-SECRET-KEY-1", token(24, isBase64URL, isMixed)) // PyPI, Docker, Tailscale, Grafana, Atlassian, age
	add("eyJ", (*scanner).matchJWT)
	add("Bearer ", (*scanner).matchBearer)
	add("-----BEGIN ,-----END ", (*scanner).matchArmor)
	return shapes
}

func isAWSKeyID(body string) bool { return len(body) == 16 && every(body, isBase32) }

func (s *scanner) matchShape(i int) span {
	for _, sh := range s.shapes[s.text[i]] {
		if (sh.prefix[0] == '-' || s.startsWord(i)) && s.hasPrefix(i, sh.prefix) {
			if found := sh.match(s, i, i+len(sh.prefix)); found.end > 0 {
				return found
			}
		}
	}
	return span{}
}

// token matches a body of at least so many bytes of a class.
func token(least int, class func(byte) bool, accept func(body string) bool) func(*scanner, int, int) span {
	return func(s *scanner, start, body int) span {
		end := s.run(body, maxSample, class)
		if end-body < least {
			return span{}
		}
		if sample := string(s.text[body:end]); isStandIn(sample) || !accept(sample) {
			return span{}
		}
		return span{start, s.run(end, maxSecret, class)}
	}
}

// matchJWT matches three parts, or the five of an encrypted token.
func (s *scanner) matchJWT(start, body int) span {
	end, dots := s.run(body, maxSample, isBase64URL), 0
	if end-body == maxSample && !isIn(s.peek(start-1), "_-") { // a long header, and not the middle of a run
		end = s.run(end, maxSecret, isBase64URL)
	}
	if end-body < 10 {
		return span{}
	}
	for ; dots < 4 && s.peek(end) == '.'; dots++ {
		part := s.run(end+1, maxSecret, isBase64URL)
		if dots >= 2 && part-end < 8 {
			break // the stop ends a sentence
		}
		end = part
	}
	if dots < 2 {
		return span{}
	}
	return span{start, end}
}

func (s *scanner) matchBearer(_, body int) span {
	return token(20, isToken, isRandom)(s, body, body)
}

// A keyState follows a PEM private key from line to line. Its lines are hidden
// one by one, so that line numbers, quotes and whatever else surrounds them stay.
type keyState struct {
	until int  // more of the key is expected before this place
	open  bool // the last line was a full one, so a short one may follow
}

const (
	maxKeyGap  = 256 // room for headers such as DEK-Info, and for what grep puts before a line
	minKeyLine = 32
)

// matchArmor notes where a private key begins and ends. The armor itself is no secret.
func (s *scanner) matchArmor(_, body int) span {
	end := s.run(body, 40, func(c byte) bool { return isBase32(c) || c == ' ' })
	s.key = keyState{}
	if s.endsWith(body, "BEGIN ") && strings.Contains(string(s.text[body:end]), "PRIVATE KEY") {
		s.key.until = end + maxKeyGap
	}
	return span{}
}

func (s *scanner) matchKeyLine(i int) span {
	inRun := isBase64(s.peek(i-1)) && s.peek(i-2) != '\\' && s.pastEscape(i-1) != i
	if !isBase64(s.text[i]) || inRun || s.peek(i-1) == '\\' || s.pastEscape(i) > i {
		return span{}
	}
	end := i
	for end-i < maxSecret {
		end = s.run(end, maxSecret, isBase64)
		n := s.keyEscape(end, end-i >= minKeyLine)
		if n == 0 {
			break
		}
		end += n
	}
	line := string(s.text[i:end])
	padded := strings.HasSuffix(line, "=")
	full := len(line) >= minKeyLine && some(line, isUpper)
	last := s.key.open && (padded || len(line) >= 4 && some(line[1:], isUpper)) &&
		(isIn(s.peek(end), "\r\n\\\"'`") || s.hasPrefix(end, "-----") || s.hasPrefix(end, " -----"))
	if !full && !last {
		return span{}
	}
	s.key = keyState{until: end + maxKeyGap, open: full && !padded}
	return span{i, end}
}

// keyEscape gives the length of an escape at i after which a key goes on, within one string.
func (s *scanner) keyEscape(i int, mayBreak bool) int {
	for _, escape := range [...]string{`\/`, `\u002B`, `\u002b`, `\u003d`} {
		if s.hasPrefix(i, escape) {
			return len(escape)
		}
	}
	for _, escape := range [...]string{`\n`, `\r\n`, `\\n`} {
		if mayBreak && s.hasPrefix(i, escape) && isBase64(s.peek(i+len(escape))) {
			return len(escape)
		}
	}
	return 0
}

// matchURLPassword matches what lies between the colon at i and the @ of scheme://user:password@host.
func (s *scanner) matchURLPassword(i int) span {
	if s.text[i] != ':' {
		return span{}
	}
	user := s.runBack(i, 128, func(c byte) bool { return isDotted(c) || c == '%' || c == '@' || c == '+' || c == '$' })
	if !s.endsWith(user, "://") && !s.endsWith(user, `:\/\/`) {
		return span{}
	}
	s.suspect = i + 1
	if port := s.run(i+1, 5, isDigit); port > i+1 && isIn(s.peek(port), "?#,;)") {
		return span{}
	}
	end := s.run(i+1, maxSecret, func(c byte) bool { return c > ' ' && !isIn(c, "/\\\"`<>") })
	authority := string(s.text[i+1 : end])
	at := strings.LastIndexByte(authority, '@')
	if at < 0 || isStandIn(authority[:at]) || strings.EqualFold(authority[:at], "password") {
		return span{}
	}
	return span{i + 1, i + 1 + at}
}
