package llm

import (
	"cmp"
	"net/netip"
	"net/url"
	"strings"
	"unicode"

	"backstory/internal/memory"
)

const (
	geminiAddress = "https://generativelanguage.googleapis.com"
	// geminiModel is quick enough for the planner, and has the largest free quota.
	geminiModel   = "gemini-3.5-flash-lite"
	ollamaAddress = "http://localhost:11434/v1"

	maxSettingBytes = 500
	maxKeyBytes     = 4000
)

// Endpoint says where requests go.
type Endpoint struct {
	Provider       memory.LLMProvider
	Address, Model string
}

// EndpointOf fills in the provider's defaults.
func EndpointOf(settings memory.LLMSettings) Endpoint {
	address := strings.TrimRight(settings.BaseURL, "/")
	switch settings.Provider {
	case memory.Gemini:
		return Endpoint{memory.Gemini, cmp.Or(address, geminiAddress), cmp.Or(settings.Model, geminiModel)}
	case memory.OpenAICompatible:
		address = strings.TrimSuffix(cmp.Or(address, ollamaAddress), chatPath)
		if parsed, err := url.Parse(address); err == nil && parsed.Path == "" {
			address += "/v1"
		}
		return Endpoint{memory.OpenAICompatible, address, settings.Model}
	default:
		return Endpoint{Provider: memory.NoProvider}
	}
}

// Local reports whether the address is on this machine.
func (e Endpoint) Local() bool {
	name := e.url().Hostname()
	ip, _ := netip.ParseAddr(name)
	return ip.IsLoopback() || strings.EqualFold(name, "localhost")
}

func (e Endpoint) url() *url.URL {
	parsed, _ := url.Parse(e.Address)
	return cmp.Or(parsed, &url.URL{})
}

// Missing says what must be set before a request can be made, if anything.
func (e Endpoint) Missing(hasKey bool) string {
	switch {
	case e.Provider == memory.NoProvider:
		return "No language model is chosen. Choose one in Settings, or with `backstory llm set`."
	case e.Model == "":
		return "The language model has no name. Enter it in Settings, or with `backstory llm set --model NAME`."
	case e.Provider == memory.Gemini && !hasKey:
		return "Gemini needs an API key. Enter it in Settings, or with `backstory llm set --key`."
	}
	return ""
}

// CleanSettings trims the settings, and refuses what could never work. Its
// errors do not repeat a value, which may be a key pasted in the wrong place.
func CleanSettings(s memory.LLMSettings) (memory.LLMSettings, error) {
	s.Provider, s.Model, s.BaseURL = cmp.Or(s.Provider, memory.NoProvider), strings.TrimSpace(s.Model), strings.TrimSpace(s.BaseURL)
	address, err := url.Parse(s.BaseURL)
	var problem string
	switch {
	case memory.CheckEnum("", s.Provider) != nil:
		problem = "llm.provider must be one of none, gemini, openai"
	case len(s.Model) > maxSettingBytes || len(s.BaseURL) > maxSettingBytes:
		problem = "llm.model and llm.baseUrl hold up to 500 bytes each"
	case strings.ContainsFunc(s.Model, unicode.IsControl) || s.Provider == memory.Gemini && strings.ContainsAny(s.Model, " ?#%&:"):
		problem = "llm.model must be a model's name as its API spells it, such as " + geminiModel + " or llama3.2"
	case s.BaseURL == "":
	case err != nil || address.Hostname() == "" || address.Scheme != "http" && address.Scheme != "https":
		problem = "llm.baseUrl must be an http or https address, such as " + ollamaAddress
	case address.User != nil || strings.ContainsAny(s.BaseURL, "?#"):
		problem = "llm.baseUrl cannot hold a password, a query or a fragment: the API key is set on its own"
	}
	if problem != "" {
		return s, memory.Errorf(memory.ErrInvalid, "%s", problem)
	}
	return s, nil
}

// CleanKey trims a pasted key, and refuses one that no HTTP header could carry.
func CleanKey(key string) (string, error) {
	key = strings.TrimSpace(key)
	if len(key) > maxKeyBytes || strings.ContainsFunc(key, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return "", memory.Errorf(memory.ErrInvalid, "an API key is one word of up to %d ASCII characters: check what was pasted", maxKeyBytes)
	}
	return key, nil
}
