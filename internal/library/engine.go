package library

import (
	"context"
	"errors"
	"log/slog"
	"sync"

	"backstory/internal/embed"
	"backstory/internal/enrich"
	"backstory/internal/memory"
	"backstory/internal/planner"
	"backstory/internal/search"
	"backstory/internal/store"
	"backstory/internal/topic"
	"backstory/internal/vector"
)

// engine is an embedding model with the planner made for it. Without a model it
// works from words alone.
type engine struct {
	// chosen holds the settings that named the model.
	chosen  memory.Settings
	spec    embed.Spec
	model   *embed.Model
	planner *planner.Local
	// embedder is the model as the planner uses it.
	embedder planner.Embedder
	// topics embeds the categories when the first source needs one.
	topics func() (*topic.Classifier, error)
}

// openEngine returns a usable engine even with an error, which says why it has no model.
func openEngine(settings memory.Settings) (engine, error) {
	spec, err := findModel(settings.Model)
	if err != nil {
		return engine{planner: planner.For("")}, err
	}
	model, err := embed.Open(spec, embed.Options{Folder: settings.ModelFolder})
	if err != nil {
		return engine{planner: planner.For("")}, err
	}
	topics := sync.OnceValues(func() (*topic.Classifier, error) { return topic.NewClassifier(context.Background(), model.Embed) })
	return engine{settings, spec, model, planner.For(spec.ID), planner.NewEmbedder(model.Embed), topics}, nil
}

func (e engine) close() error {
	if e.model == nil {
		return nil
	}
	return e.model.Close()
}

// fingerprint names the engine's vector space, and is empty without a model.
func (e engine) fingerprint() string {
	if e.model == nil {
		return ""
	}
	return e.model.Fingerprint()
}

// embed returns nil when there is no model or it fails, and the caller goes on
// with keywords.
func (e engine) embed(ctx context.Context, text string) []float32 {
	if e.model == nil {
		return nil
	}
	embeddings, err := e.model.Embed(ctx, []string{text})
	if err != nil {
		if ctx.Err() == nil {
			slog.Error("embed a text", "cause", err)
		}
		return nil
	}
	return embeddings[0]
}

func (e engine) forEnrich(gems *search.Gems) enrich.Engine {
	return enrich.Engine{Gems: gems, Planner: e.planner, Embedder: e.embedder}
}

// description is all that an engine derives from a gem's value.
type description struct {
	labels  memory.Labels
	profile store.Profile
}

func (e engine) describe(ctx context.Context, value string) description {
	return e.describeEmbedded(value, e.embed(ctx, value))
}

func (e engine) describeEmbedded(value string, embedding []float32) description {
	d := description{profile: store.Profile{Planner: e.planner.Version(), Vector: vector.Quantize(embedding)}}
	if embedding != nil {
		d.profile.Model = e.fingerprint()
	}
	d.labels, d.profile.Facets = e.planner.Describe(value, embedding)
	return d
}

// useEngine returns the engine, which stays the same until release. It must not
// be called again before then.
func (l *Library) useEngine() (_ engine, release func()) {
	l.noticeModel()
	for l.engineInUse.RLock(); l.resting; l.engineInUse.RLock() {
		l.engineInUse.RUnlock()
		l.wake()
	}
	return l.engine, l.engineInUse.RUnlock
}

// Rest unloads the model, unless it is in use, until it is next needed.
func (l *Library) Rest() {
	if !l.engineInUse.TryLock() {
		return
	}
	defer l.engineInUse.Unlock()
	l.resting = l.engine.model != nil
	if err := l.engine.close(); err != nil {
		slog.Error("unload the model", "cause", err)
	}
}

// wake loads the model again. Its files may have changed or gone meanwhile.
func (l *Library) wake() {
	l.engineInUse.Lock()
	defer l.engineInUse.Unlock()
	if !l.resting {
		return
	}
	next, err := openEngine(l.engine.chosen)
	if next.fingerprint() == l.engine.fingerprint() {
		l.engine, l.resting = next, false
		return
	}
	l.choice.report(err)
	if err := l.replaceEngine(next); err != nil {
		slog.Error("switch models", "cause", err)
	}
}

// switchEngine puts another engine to work, and queues whatever it has not
// embedded yet. The caller holds choosing.
func (l *Library) switchEngine(next engine) error {
	l.engineInUse.Lock()
	defer l.engineInUse.Unlock()
	return l.replaceEngine(next)
}

func (l *Library) replaceEngine(next engine) error {
	l.writing.Lock()
	defer l.writing.Unlock()
	previous := l.engine
	l.engine, l.resting = next, false
	if err := previous.close(); err != nil {
		slog.Error("unload the model", "cause", err)
	}
	return errors.Join(l.loadGems(), l.loadVectors())
}
