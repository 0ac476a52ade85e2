package library

import (
	"errors"
	"sync"
	"time"

	"backstory/internal/embed"
	"backstory/internal/memory"
)

// lookInterval spaces out the looks for a model that another process may have fetched.
const lookInterval = time.Second

// choice holds the settings, and how the model that they name is doing.
type choice struct {
	mu       sync.Mutex
	settings memory.Settings
	status   memory.ModelStatus
	// lookAgain is when to try a missing model next, and zero for never.
	lookAgain time.Time
}

// set records the outcome of opening the model that settings name.
func (c *choice) set(settings memory.Settings, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.settings = settings
	c.record(err)
}

// keep takes new settings, and leaves the model's status as it is.
func (c *choice) keep(settings memory.Settings) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.settings = settings
}

// report records the outcome of reopening the model, unless a download is under way.
func (c *choice) report(err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.status.State != memory.ModelDownloading {
		c.record(err)
	}
}

func (c *choice) record(err error) {
	c.status, c.lookAgain = memory.ModelStatus{ID: c.settings.Model, State: memory.ModelReady}, time.Time{}
	if err == nil {
		return
	}
	c.status.State, c.status.Reason = memory.ModelFailed, err.Error()
	if errors.Is(err, embed.ErrModelMissing) || errors.Is(err, embed.ErrRuntimeMissing) {
		c.status.State, c.lookAgain = memory.ModelMissing, time.Now().Add(lookInterval)
	}
}

func (c *choice) get() (memory.Settings, memory.ModelStatus) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.settings, c.status
}

// downloading records a download's progress, if it is still of the chosen model.
func (c *choice) downloading(id string, done, total int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.settings.Model == id && c.settings.ModelFolder == "" {
		c.status = memory.ModelStatus{ID: id, State: memory.ModelDownloading, DoneBytes: done, TotalBytes: total}
		c.lookAgain = time.Time{}
	}
}

func (c *choice) dueForLook() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return !c.lookAgain.IsZero() && time.Now().After(c.lookAgain)
}
