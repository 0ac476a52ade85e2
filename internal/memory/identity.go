package memory

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// PageIdentity returns the key under which visits to one page meet, and the
// address to store and reopen. Neither holds credentials, tracking parameters,
// text fragments or parameters that look secret. The identity also ignores
// anchors and parameter order, and keeps queries and hash routes. Given its own
// cleanURL it returns the same pair. Errors never repeat the address.
func PageIdentity(rawURL string) (identity, cleanURL string, err error) {
	rest, fragment, _ := strings.Cut(strings.TrimSpace(rawURL), "#")
	rest, query, _ := strings.Cut(rest, "?")
	origin, path, err := splitAddress(rest)
	if err != nil {
		return "", "", err
	}
	params := publicParams(normalEscapes(query), path)
	fragment = cleanFragment(normalEscapes(fragment), path)

	cleanURL = origin + path + prefixed("?", strings.Join(params, "&")) + prefixed("#", fragment)
	identity = origin + path + prefixed("?", sortedParams(params)) + prefixed("#", hashRoute(fragment))
	return identity, cleanURL, nil
}

// splitAddress normalises an address that has no query or fragment.
func splitAddress(address string) (origin, path string, err error) {
	scheme, rest, found := strings.Cut(address, "://")
	scheme = strings.ToLower(scheme)
	if !found || scheme != "http" && scheme != "https" && scheme != "file" {
		return "", "", Errorf(ErrInvalid, "the address must start with http://, https:// or file://")
	}
	authority, path, _ := strings.Cut(rest, "/")
	authority = authority[strings.LastIndex(authority, "@")+1:]
	parsed, err := url.Parse("http://" + strings.ToLower(authority))
	if err != nil || strings.Contains(authority, "%") {
		return "", "", Errorf(ErrInvalid, "the address has a malformed host or port")
	}
	host := strings.TrimSuffix(parsed.Host, ":"+parsed.Port())
	if parsed.Port() != "" {
		port, err := strconv.ParseUint(parsed.Port(), 10, 16)
		if err != nil {
			return "", "", Errorf(ErrInvalid, "the address has a port out of range")
		}
		if (scheme != "http" || port != 80) && (scheme != "https" || port != 443) {
			host += ":" + strconv.FormatUint(port, 10)
		}
	}
	switch {
	case scheme != "file" && parsed.Hostname() == "":
		return "", "", Errorf(ErrInvalid, "the address has no host")
	case scheme == "file" && host == "localhost":
		host = ""
	}
	return scheme + "://" + host, cleanPath(normalEscapes(path)), nil
}

// cleanPath resolves dot segments and drops ";jsessionid=" and its like.
func cleanPath(path string) string {
	var kept []string
	segments := strings.Split(path, "/")
	for i, segment := range segments {
		if name, matrix, found := strings.Cut(segment, ";"); found {
			params := slices.DeleteFunc(strings.Split(matrix, ";"), func(p string) bool { return secretParam(p, false) })
			segment = strings.Join(append([]string{name}, params...), ";")
		}
		if segment == ".." && len(kept) > 0 {
			kept = kept[:len(kept)-1]
		}
		if segment != "." && segment != ".." {
			kept = append(kept, segment)
		} else if i == len(segments)-1 {
			kept = append(kept, "")
		}
	}
	return "/" + strings.Join(kept, "/")
}

// normalEscapes gives each character one spelling: unreserved ones bare, unsafe
// ones escaped in upper case. Reserved ones stay as they came, since a server
// may tell "/" from "%2F".
func normalEscapes(s string) string {
	var out strings.Builder
	for i := 0; i < len(s); i++ {
		c, escaped := s[i], false
		if c == '%' && i+2 < len(s) {
			if n, err := strconv.ParseUint(s[i+1:i+3], 16, 8); err == nil {
				c, escaped = byte(n), true
				i += 2
			}
		}
		unreserved := c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' || strings.IndexByte("-._~", c) >= 0
		unsafe := c <= ' ' || c >= utf8.RuneSelf-1 || strings.IndexByte("%\"<>`", c) >= 0
		if unsafe || escaped && !unreserved {
			fmt.Fprintf(&out, "%%%02X", c)
		} else {
			out.WriteByte(c)
		}
	}
	return out.String()
}

// cleanFragment removes from a fragment what publicParams removes from a query.
func cleanFragment(fragment, path string) string {
	fragment, _, _ = strings.Cut(fragment, ":~:")
	var kept []string
	for part := range strings.SplitSeq(fragment, "#") { // a route may have an anchor of its own
		route, query, _ := strings.Cut(part, "?")
		params := publicParams(query, path+route)
		route = strings.Join(publicParams(route, path), "&")
		if part = route + prefixed("?", strings.Join(params, "&")); part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, "#")
}

// hashRoute is the part of a clean fragment that chooses a page, rather than a
// place within one.
func hashRoute(fragment string) string {
	fragment, _, _ = strings.Cut(fragment, "#")
	route, query, _ := strings.Cut(fragment, "?")
	switch {
	case strings.Trim(route, "!/") == "":
		route = ""
	case route[0] == '/' || route[0] == '!':
	case strings.Contains(route, "="):
		route = sortedParams(slices.DeleteFunc(strings.Split(route, "&"), func(param string) bool {
			name, _, _ := strings.Cut(param, "=")
			return slices.Contains(placeNames, name)
		}))
	case !strings.Contains(route, "/"):
		route = ""
	}
	return route + prefixed("?", sortedParams(strings.Split(query, "&")))
}

func sortedParams(params []string) string {
	sorted := make([]string, len(params))
	for i, param := range params {
		sorted[i] = strings.ReplaceAll(param, "+", "%20")
	}
	slices.Sort(sorted)
	return strings.Join(sorted, "&")
}

func prefixed(prefix, s string) string {
	if s == "" {
		return ""
	}
	return prefix + s
}

// publicParams splits a query, and leaves out what tracks or authenticates.
func publicParams(query, path string) []string {
	params := strings.Split(query, "&")
	path = strings.ToLower(path)
	signIn := slices.ContainsFunc(signInWords, func(word string) bool { return strings.Contains(path, word) })
	return slices.DeleteFunc(params, func(param string) bool {
		name, _, _ := strings.Cut(strings.ToLower(param), "=")
		return param == "" || slices.Contains(trackingNames, name) || hasAnyPrefix(name, trackingPrefixes) ||
			secretParam(param, signIn) || wrapsSecret(param)
	})
}

// secretParam judges one "name=value". Names such as "code" and "sid" often
// choose the page, so they count only on a sign-in path or with a random value.
func secretParam(param string, signIn bool) bool {
	name, value, found := strings.Cut(param, "=")
	if !found {
		return webToken(name)
	}
	name = strings.ToLower(name[strings.LastIndex(name, "/")+1:])
	if hasAnyPrefix(name, secretPrefixes) || webToken(value) {
		return true
	}
	name = strings.ReplaceAll(strings.ReplaceAll(name, "_", ""), "-", "")
	if slices.Contains(doubtfulNames, name) {
		const randomLength = 16
		return signIn || len(value) >= randomLength && strings.ContainsAny(value, "0123456789") &&
			strings.Count(value, "-")+strings.Count(value, "+") < len(value)/8+1
	}
	return slices.Contains(secretNames, name) ||
		slices.ContainsFunc(secretSuffixes, func(suffix string) bool { return strings.HasSuffix(name, suffix) })
}

// wrapsSecret reports whether the value is itself an address with a secret, as
// in "next=%2Fhome%3Ftoken%3D...".
func wrapsSecret(param string) bool {
	_, value, _ := strings.Cut(param, "=")
	inner, err := url.QueryUnescape(value)
	if err != nil || !strings.ContainsAny(inner, "?#;") {
		return false
	}
	parts := strings.FieldsFunc(inner, func(r rune) bool { return strings.ContainsRune("?#&;", r) })
	return slices.ContainsFunc(parts, func(part string) bool { return secretParam(part, false) })
}

func webToken(value string) bool {
	return strings.HasPrefix(value, "eyJ") && strings.Count(value, ".") >= 2
}

func hasAnyPrefix(s string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}

var (
	trackingPrefixes = []string{"utm_", "mtm_", "pk_", "hsa_", "_hs", "__hs", "__cf_", "__cft__", "pd_rd_", "pf_rd_", "oly_", "vero_", "gad_", "guce_", "at_c"}
	trackingNames    = []string{
		"fbclid", "gclid", "gclsrc", "dclid", "gbraid", "wbraid", "msclkid", "yclid", "ysclid", "twclid", "ttclid", "srsltid",
		"li_fat_id", "igshid", "igsh", "mibextid", "mc_cid", "mc_eid", "mkt_tok", "_ga", "_gl", "_openstat", "s_kwcid", "ef_id",
		"ref_src", "ref_url", "ref_", "spm", "si", "trk", "trackingid", "ocid", "ncid", "cmpid", "smid", "wt.mc_id", "xtor",
		"at_medium", "guccounter", "irclickid", "cjevent", "epik", "rdt_cid", "ck_subscriber_id", "__tn__",
	}

	// Secret names are compared without "_" and "-"; their prefixes are not.
	secretPrefixes = []string{"x-amz-", "x-goog-", "oauth_", "aspsessionid"}
	secretSuffixes = []string{"token", "secret", "password", "signature", "sessionid", "sessid", "apikey", "accesskey", "accesskeyid", "authkey"}
	secretNames    = []string{
		"sig", "hmac", "jwt", "otp", "pwd", "passwd", "passcode", "nonce", "wpnonce", "csrf", "xsrf", "authorization", "authcode",
		"codeverifier", "codechallenge", "sessionstate", "sessionkey", "samlrequest", "samlresponse", "keypairid", "credential",
	}
	doubtfulNames = []string{"code", "state", "sid", "session", "key", "ticket", "auth", "pass"}
	signInWords   = []string{"callback", "oauth", "/auth/", "authorize", "login", "signin", "sign-in", "/sso", "verify", "reset", "confirm", "redirect"}

	// placeNames point into a document, as in "#page=3".
	placeNames = []string{"page", "zoom", "view", "nameddest", "search", "toolbar", "t", "xywh", "line", "char", "heading", "slide", "range"}
)
