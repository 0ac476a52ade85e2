package library

import (
	"errors"
	"log/slog"
	"path/filepath"
	"strings"

	"backstory/internal/embed"
	"backstory/internal/memory"
)

// ModelStatus says whether the chosen model works, and if not, why.
func (l *Library) ModelStatus() memory.ModelStatus {
	l.noticeModel()
	_, status := l.choice.get()
	return status
}

// ModelChoices lists the models on offer.
func (l *Library) ModelChoices() []memory.ModelChoice {
	var choices []memory.ModelChoice
	for _, spec := range embed.Specs() {
		choices = append(choices, memory.ModelChoice{
			ID: spec.ID, Description: spec.Description, Bytes: spec.Bytes(), Downloaded: spec.Downloaded(),
		})
	}
	return choices
}

func findModel(id string) (embed.Spec, error) {
	spec, ok := embed.Find(id)
	if ok {
		return spec, nil
	}
	var known []string
	for _, spec := range embed.Specs() {
		known = append(known, spec.ID)
	}
	return spec, memory.Errorf(memory.ErrInvalid, "unknown model %.80q: choose %s", id, strings.Join(known, " or "))
}

// changeModel saves settings that name another model, unless it cannot work.
// One that is not in the cache starts downloading, and the present model serves
// until that is done. The caller holds choosing.
func (l *Library) changeModel(settings memory.Settings) error {
	if settings.ModelFolder != "" && !filepath.IsAbs(settings.ModelFolder) {
		return memory.Errorf(memory.ErrInvalid, "the model's folder must be a full path, not %.200q", settings.ModelFolder)
	}
	next, err := openEngine(settings)
	needsDownload := errors.Is(err, embed.ErrModelMissing) && settings.ModelFolder == ""
	if err != nil && !needsDownload {
		return err
	}
	if err := l.saveSettings(settings); err != nil {
		return errors.Join(err, next.close())
	}
	if needsDownload {
		return l.startDownload(settings)
	}
	l.choice.set(settings, nil)
	return l.switchEngine(next)
}

// FetchModel starts downloading the chosen model, unless it is ready or on its way.
func (l *Library) FetchModel() error {
	l.choosing.Lock()
	defer l.choosing.Unlock()
	switch settings, status := l.choice.get(); {
	case status.State == memory.ModelReady || status.State == memory.ModelDownloading:
		return nil
	case settings.ModelFolder != "":
		return memory.Errorf(memory.ErrInvalid, "the model is read from %s: clear that setting to download it instead", settings.ModelFolder)
	default:
		return l.startDownload(settings)
	}
}

func (l *Library) startDownload(chosen memory.Settings) error {
	spec, err := findModel(chosen.Model)
	if err != nil {
		return err
	}
	l.choice.downloading(spec.ID, 0, spec.Bytes())
	l.background.Go(func() {
		err := embed.Fetch(l.closing, spec, func(done, total int64) { l.choice.downloading(spec.ID, done, total) })
		l.choosing.Lock()
		defer l.choosing.Unlock()
		switch settings := l.Settings(); {
		case settings.Model != spec.ID || settings.ModelFolder != "":
		case err != nil:
			l.choice.set(settings, err)
		default:
			l.adoptModel(settings)
		}
	})
	return nil
}

// noticeModel takes up a missing model that has arrived since the last look.
func (l *Library) noticeModel() {
	if l.choice.dueForLook() && l.choosing.TryLock() {
		defer l.choosing.Unlock()
		l.adoptModel(l.Settings())
	}
}

// adoptModel switches to the chosen model if it opens. The caller holds choosing.
func (l *Library) adoptModel(settings memory.Settings) {
	next, err := openEngine(settings)
	if err == nil {
		if err = l.switchEngine(next); err != nil {
			slog.Error("switch models", "cause", err)
		}
	}
	l.choice.set(settings, err)
}
