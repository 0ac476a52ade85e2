package library

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"backstory/internal/capture"
	"backstory/internal/embed"
	"backstory/internal/llm"
	"backstory/internal/memory"
	"backstory/internal/store"
)

const (
	defaultTokenLimit = 4000
	minTokenLimit     = 200
	maxTokenLimit     = 50_000
	maxRetentionDays  = 36_500
	maxSiteRules      = 200
)

func defaultSettings() memory.Settings {
	return memory.Settings{
		Model: embed.DefaultModel, Capture: capture.Defaults(), TokenLimit: defaultTokenLimit, Sites: map[string]memory.SiteRule{},
		LLM: memory.LLMSettings{Provider: memory.NoProvider},
	}
}

// Settings returns the user's settings.
func (l *Library) Settings() memory.Settings {
	settings, _ := l.choice.get()
	return settings
}

// UpdateSettings saves the changes that patch makes, or none of them.
func (l *Library) UpdateSettings(patch func(*memory.Settings) error) error {
	l.choosing.Lock()
	defer l.choosing.Unlock()
	before := l.Settings()
	settings := before
	settings.Capture.BlockedSites, settings.Sites = slices.Clone(before.Capture.BlockedSites), maps.Clone(before.Sites)
	if err := patch(&settings); err != nil {
		return err
	}
	var errs [5]error
	settings.LLM, errs[0] = llm.CleanSettings(settings.LLM)
	settings.Capture.BlockedSites, errs[1] = capture.CleanSites(settings.Capture.BlockedSites)
	settings.Sites, errs[2] = cleanSiteRules(settings.Sites)
	if settings.TokenLimit < minTokenLimit || settings.TokenLimit > maxTokenLimit {
		errs[3] = memory.Errorf(memory.ErrInvalid, "tokenLimit must be from %d to %d, not %d", minTokenLimit, maxTokenLimit, settings.TokenLimit)
	}
	if days := settings.Retention; min(days.ReceiptDays, days.CapturedDays) < 0 || max(days.ReceiptDays, days.CapturedDays) > maxRetentionDays {
		errs[4] = memory.Errorf(memory.ErrInvalid, "a retention period must be from 0 (for ever) to %d days", maxRetentionDays)
	}
	if err := errors.Join(errs[:]...); err != nil {
		return err
	}
	if settings.Model != before.Model || settings.ModelFolder != before.ModelFolder {
		return l.changeModel(settings)
	}
	return l.saveSettings(settings)
}

// cleanSiteRules files each rule under its site's one spelling, and drops those
// that only repeat the default.
func cleanSiteRules(rules map[string]memory.SiteRule) (map[string]memory.SiteRule, error) {
	clean := map[string]memory.SiteRule{}
	// Saved rules are spelled right, so another spelling is the newer rule.
	for _, respelled := range []bool{false, true} {
		for name, rule := range rules {
			site := memory.SiteOf(name)
			if respelled != (site != name) {
				continue
			}
			collections, err := memory.CleanCollections(rule.BlockedCollections)
			if err = cmp.Or(memory.CheckEnum("a site's mode", rule.Mode), err); err != nil {
				return nil, err
			}
			if site == "" || len(site) > maxConversationID || len(clean) == maxSiteRules {
				return nil, memory.Errorf(memory.ErrInvalid, "sites holds up to %d rules, each under a site such as claude.ai", maxSiteRules)
			}
			if clean[site] = (memory.SiteRule{Mode: rule.Mode, BlockedCollections: collections}); len(collections) == 0 && cmp.Or(rule.Mode, memory.Suggest) == memory.Suggest {
				delete(clean, site)
			}
		}
	}
	return clean, nil
}

func (l *Library) saveSettings(settings memory.Settings) error {
	if err := l.write(func(tx *store.Tx) { tx.PutSettings(settings) }); err != nil {
		return err
	}
	l.choice.keep(settings)
	nudge(l.tidyNow)
	return nil
}
