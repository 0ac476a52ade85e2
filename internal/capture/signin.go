package capture

import (
	"net/url"
	"regexp"
	"sync"
)

type signInPatterns struct{ path, callbackPath, param *regexp.Regexp }

var signIn = sync.OnceValue(func() signInPatterns {
	return signInPatterns{
		// A page about OAuth may live under /oauth/, so most of these count only at the end.
		path: regexp.MustCompile(`(?i)/(log-?in|sign[-_]?(in|up)|log-?out|authorize|sso|saml|acs|signin-\w+|` +
			`reset[-_]?password|password[-_/]reset|verify[-_]?email|magic[-_]?link|(oauth2?|auth|oidc)/(\w+/)?callback(/\w+)?)/?$`),
		callbackPath: regexp.MustCompile(`(?i)callback|redirect|oauth|auth|/cb/?$|^/?$`),
		param:        regexp.MustCompile(`(?i)(^|[&?])(access_token|id_token|refresh_token|oauth_token|oauth_verifier|samlresponse|reset_token)=`),
	}
})

func signingIn(address *url.URL) bool {
	is, query := signIn(), address.Query()
	return is.path.MatchString(address.Path) ||
		is.param.MatchString(address.RawQuery) || is.param.MatchString(address.Fragment) ||
		(query.Has("code") || query.Has("token") || query.Has("ticket")) && (query.Has("state") || is.callbackPath.MatchString(address.Path))
}
