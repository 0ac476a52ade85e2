// Package ortgenai replaces github.com/knights-analytics/ortgenai, which hugot's
// ONNX Runtime backend imports and which does not compile for Windows.
//
// It is for generating text, which package embed never does, so this module only
// declares the names that hugot needs in order to compile. Every way in fails.
//
//nolint:revive // the names are another module's, and mean nothing here
package ortgenai

import (
	"context"
	"errors"
)

var errNotLinked = errors.New("text generation is not linked")

type (
	Session struct{}
	Engine  = Session
	Images  struct{}

	Message      struct{ Role, Content string }
	GuidanceType string

	Guidance struct {
		Type           GuidanceType
		Data           string
		EnableFFTokens bool
	}
	GenerationOptions struct {
		MaxLength, BatchSize int
		Temperature, TopP    *float64
		Seed                 *int
		Guidance             *Guidance
	}
	SequenceDelta struct {
		Sequence   int
		Token      string
		EOSReached bool
	}
	Statistics struct {
		AvgPrefillSeconds, TokensPerSecond, CumulativePrefillSum, CumulativeTokenDurationSeconds float64
		CumulativePrefillCount, CumulativeTokens                                                 int
	}
)

func IsInitialized() bool                  { return false }
func SetSharedLibraryPath(string)          {}
func InitializeEnvironment() error         { return errNotLinked }
func LoadImages([]string) (*Images, error) { return nil, errNotLinked }

func CreateSessionWithOptions(string, []string, map[string]map[string]string) (*Session, error) {
	return nil, errNotLinked
}

func CreateEngineWithOptions(string, []string, map[string]map[string]string) (*Engine, error) {
	return nil, errNotLinked
}

func (*Session) Generate(context.Context, [][]Message, []string, *GenerationOptions) (<-chan SequenceDelta, <-chan error, error) {
	return nil, nil, errNotLinked
}

func (*Session) GenerateWithImages(context.Context, [][]Message, *Images, []string, *GenerationOptions) (<-chan SequenceDelta, <-chan error, error) {
	return nil, nil, errNotLinked
}

func (*Session) GetStatistics() Statistics { return Statistics{} }
func (*Session) Destroy()                  {}
func (*Images) Destroy()                   {}
