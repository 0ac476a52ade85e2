package memory

import (
	"errors"
	"flag"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestPageIdentityGroupsVisits(t *testing.T) {
	pages := [][]string{
		{
			"https://a.test/post", "https://a.test/post#notes", "https://a.test/post?utm_source=x", "HTTPS://A.test:443/post",
			"https://me:pw@a.test/post", "https://a.test/post#:~:text=a/b", "https://a.test/x/../p%6Fst?", " https://a.test/post#/",
			"https://a.test/post;jsessionid=12AB", "https://a.test/post#page=3&zoom=50", "https://a.test/post?fbclid=1&access_token=2",
		},
		{"https://a.test/Post"},
		{"http://a.test/post", "http://a.test:80/post"},
		{"https://a.test:8443/post"},
		{"https://a.test", "https://a.test/"},
		{"https://a.test/watch?v=A"},
		{"https://a.test/watch?v=B", "https://a.test/watch?si=9&v=B#t=30"},
		{"https://a.test/s?q=red+fox&p=2", "https://a.test/s?p=2&q=red%20fox"},
		{"https://a.test/#/inbox?a=1&b=2", "https://a.test/#/inbox?b=2&utm_medium=m&a=1#top"},
		{"https://a.test/#/sent"},
		{"https://a.test/#!drafts"},
		{"https://a.test/#label/work"},
		{"https://a.test/sheet#gid=1"},
		{"https://a.test/sheet#gid=2", "https://a.test/sheet#gid=2&range=A1"},
		{"https://a.test/country?code=PT"},
		{"https://a.test/country?code=ES"},
		{"https://a.test/story?sid=4411"},
		{"https://a.test/story?sid=4412"},
		{"https://a.test/café/100%", "https://a.test/caf%c3%a9/100%25"},
		{"https://a.test/a%2Fb"},
		{"https://a.test/a/b"},
		{"https://[::1]/", "https://[::1]:443"},
		{"file:///home/me/my notes.md", "file://localhost/home/me/my%20notes.md#intro"},
	}
	owner := map[string]int{}
	for page, visits := range pages {
		first, _, _ := PageIdentity(visits[0])
		if other, taken := owner[first]; taken {
			t.Errorf("%s shares an identity with %s", visits[0], pages[other][0])
		}
		owner[first] = page
		for _, visit := range visits {
			if identity, _, err := PageIdentity(visit); err != nil || identity != first {
				t.Errorf("%s: identity %q, %v; want %q", visit, identity, err, first)
			}
		}
	}
}

func TestPageIdentityCleansTheAddress(t *testing.T) {
	for raw, want := range map[string]string{
		"https://me:p%ss@a.test/x?z=1&utm_source=n&a=2#notes":             "https://a.test/x?z=1&a=2#notes",
		"https://a.test/callback?code=abc123&state=xyz":                   "https://a.test/callback",
		"https://a.test/?code=4f9a0c77d1e2b3a4f5c6":                       "https://a.test/",
		"https://a.test/#access_token=abc&id_token=def":                   "https://a.test/",
		"https://a.test/#/access_token=abc":                               "https://a.test/",
		"https://a.test/#/login?code=abc&lang=pt":                         "https://a.test/#/login?lang=pt",
		"https://a.test/f.pdf?X-Amz-Signature=a&X-Amz-Credential=b&v=3":   "https://a.test/f.pdf?v=3",
		"https://a.test/t?id=7&sid=0123456789abcdef0123456789abcdef":      "https://a.test/t?id=7",
		"https://a.test/t?PHPSESSID=a&api-key=b&t=eyJhbGc.eyJzdWI.c2ln":   "https://a.test/t",
		"https://a.test/go?next=%2Fhome%3Ftoken%3Dabc&back=%2Fa%3Fb%3D1":  "https://a.test/go?back=%2Fa%3Fb%3D1",
		"https://a.test/talks?session=go-in-2026-and-beyond&q=token&flag": "https://a.test/talks?session=go-in-2026-and-beyond&q=token&flag",
		"https://a.test/x#part:~:text=private":                            "https://a.test/x#part",
	} {
		if _, clean, err := PageIdentity(raw); err != nil || clean != want {
			t.Errorf("%s: got %q, %v; want %q", raw, clean, err, want)
		}
	}
}

func TestPageIdentityRefusesOtherAddresses(t *testing.T) {
	for _, raw := range []string{"", "a.test/hush", "javascript:hush()", "chrome://hush", "https:///hush", "https://a b/hush", "https://a.test:99999/hush"} {
		if _, _, err := PageIdentity(raw); !errors.Is(err, ErrInvalid) || strings.Contains(err.Error(), "hush") {
			t.Errorf("%q: got %v, want ErrInvalid without the address", raw, err)
		}
	}
}

func checkIdempotent(t interface{ Fatalf(string, ...any) }, raw string) {
	identity, clean, err := PageIdentity(raw)
	if err != nil {
		return
	}
	if again, cleanAgain, err := PageIdentity(clean); err != nil || again != identity || cleanAgain != clean {
		t.Fatalf("%q gave (%q, %q), then (%q, %q, %v)", raw, identity, clean, again, cleanAgain, err)
	}
}

func TestPageIdentityIsIdempotent(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	pieces := rapid.SampledFrom(strings.Fields("/ ? # & = ; . .. % %2e %2F %7e + ! :~: é a B=1 utm_x=1 token=t code=c callback page=2"))
	rapid.Check(t, func(t *rapid.T) {
		start := rapid.SampledFrom([]string{"http://A.test/", "https://u:p@a.test:443/", "file:///"}).Draw(t, "start")
		checkIdempotent(t, start+strings.Join(rapid.SliceOfN(pieces, 4, 20).Draw(t, "pieces"), ""))
	})
}

func FuzzPageIdentity(f *testing.F) {
	f.Add("https://me:pw@A.test:443/a/../b;jsessionid=1?utm_source=x&q=%41+b#/route?token=t#x:~:text=y")
	f.Add("file://localhost/C:/my notes.md#page=2")
	f.Fuzz(func(t *testing.T, raw string) { checkIdempotent(t, raw) })
}
