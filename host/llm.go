package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"backstory/internal/llm"
	"backstory/internal/memory"
	"backstory/internal/wire"
)

const geminiTerms = "On Gemini's free tier, Google may use what is sent to improve its products, and people may read it.\n" +
	"Its terms forbid sending personal or confidential data there, and require the paid tier in the EEA,\n" +
	"the UK and Switzerland: https://ai.google.dev/gemini-api/terms"

// What each switch sends.
const (
	answersSend   = "your question, with the matching passages and their titles and addresses"
	plannerSends  = "the prompt and your collections' names, when you ask to enrich it"
	summariesSend = "the title and opening of each web page saved, by hand or automatically"
)

// noLLMArgs does not repeat a stray argument, which may be a key.
func noLLMArgs(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		return fmt.Errorf("unexpected argument: see `%s --help` (a key is read from standard input)", cmd.CommandPath())
	}
	return nil
}

func newLLMCommand() *cobra.Command {
	cmd := addJSONFlag(&cobra.Command{
		Use:   "llm",
		Short: "Show, set up, test or turn off the optional language model",
		Args:  noLLMArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return showLLM(cmd) },
	})
	cmd.AddCommand(newLLMSetCommand(), newLLMTestCommand(), newLLMOffCommand())
	return cmd
}

func newLLMSetCommand() *cobra.Command {
	var given memory.LLMSettings
	var withKey string
	cmd := &cobra.Command{
		Use:   "set",
		Short: "Choose the model and what it is used for",
		Long:  "Changes only what its flags name. A new provider starts from its defaults, with every switch off.",
		Example: `  backstory llm set --provider openai --model llama3.2 --answers
  backstory llm set --provider gemini --answers --key < key.txt
  backstory llm set --answers=false`,
		Args: noLLMArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if withKey != "" && withKey != "-" {
				return errors.New("--key takes no value: the key is read from standard input")
			}
			current, err := call(cmd, wire.GetSettings, wire.None{})
			if err != nil {
				return err
			}
			settings := current.Settings.LLM
			if given.Provider != "" && given.Provider != settings.Provider {
				settings = memory.LLMSettings{Provider: given.Provider}
			}
			override(cmd, "model", &settings.Model, given.Model)
			override(cmd, "url", &settings.BaseURL, given.BaseURL)
			override(cmd, "answers", &settings.Answers, given.Answers)
			override(cmd, "planner", &settings.Planner, given.Planner)
			override(cmd, "summaries", &settings.Summaries, given.Summaries)
			if settings.Provider == memory.NoProvider && (withKey != "" || settings != memory.LLMSettings{Provider: memory.NoProvider}) {
				return errors.New("choose a provider too: --provider gemini, or --provider openai")
			}
			var key *string
			if withKey != "" {
				if key, err = readAPIKey(cmd); err != nil {
					return err
				}
			}
			return saveLLM(cmd, settings, key)
		},
	}
	flags := cmd.Flags()
	flags.StringVar((*string)(&given.Provider), "provider", "", "gemini, or openai for any compatible server, such as Ollama or llama.cpp")
	flags.StringVar(&given.Model, "model", "", "the model's name")
	flags.StringVar(&given.BaseURL, "url", "", "the API's base address (default: Google's, or Ollama's on this machine)")
	flags.StringVar(&withKey, "key", "", "read the API key from standard input")
	flags.Lookup("key").NoOptDefVal = "-"
	flags.BoolVar(&given.Answers, "answers", false, "write research answers; sends "+answersSend)
	flags.BoolVar(&given.Planner, "planner", false, "plan which gems to look for; sends "+plannerSends)
	flags.BoolVar(&given.Summaries, "summaries", false, "summarise pages; sends "+summariesSend)
	return addJSONFlag(cmd)
}

// override sets a field if its flag was given.
func override[T any](cmd *cobra.Command, flag string, field *T, value T) {
	if cmd.Flags().Changed(flag) {
		*field = value
	}
}

func readAPIKey(cmd *cobra.Command) (*string, error) {
	typed, err := readSecret(cmd, "API key: ")
	if err != nil {
		return nil, fmt.Errorf("read the key: %w", err)
	}
	key, err := llm.CleanKey(string(typed))
	if err == nil && key == "" {
		err = errors.New("standard input held no key")
	}
	return &key, err
}

// saveLLM leaves the saved key alone if key is nil.
func saveLLM(cmd *cobra.Command, settings memory.LLMSettings, key *string) error {
	patch := wire.SettingsPatch{}
	patch["llm"], _ = json.Marshal(settings)
	_, err := call(cmd, wire.UpdateSettings, wire.UpdateSettingsParams{Settings: patch})
	if err == nil && key != nil {
		_, err = call(cmd, wire.SetLLMKey, wire.SetLLMKeyParams{Key: *key})
	}
	if err != nil {
		return err
	}
	return showLLM(cmd)
}

func newLLMOffCommand() *cobra.Command {
	return addJSONFlag(&cobra.Command{
		Use:   "off",
		Short: "Stop using a language model, and remove its key",
		Args:  noLLMArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return saveLLM(cmd, memory.LLMSettings{Provider: memory.NoProvider}, new(""))
		},
	})
}

func newLLMTestCommand() *cobra.Command {
	return addJSONFlag(&cobra.Command{
		Use:   "test",
		Short: "Make one small request, with nothing of yours in it",
		Args:  noLLMArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			test, err := call(cmd, wire.TestLLM, wire.None{})
			if err != nil {
				return err
			}
			if test.Failure != nil {
				return test.Failure
			}
			return show(cmd, test, func(w io.Writer) { fmt.Fprintf(w, "%s answered in %d ms.\n", test.Model, test.Milliseconds) })
		},
	})
}

func showLLM(cmd *cobra.Command) error {
	current, err := call(cmd, wire.GetSettings, wire.None{})
	if err != nil {
		return err
	}
	reply, err := call(cmd, wire.GetLLMStatus, wire.None{})
	if err != nil {
		return err
	}
	settings, status := current.Settings.LLM, reply.Status
	return show(cmd, map[string]any{"settings": settings, "status": status}, func(w io.Writer) {
		if settings.Provider == memory.NoProvider {
			fmt.Fprintln(w, "No language model is in use. `backstory llm set --help` shows how to add one.")
			return
		}
		describeLLM(w, settings, status)
	})
}

func describeLLM(w io.Writer, settings memory.LLMSettings, status memory.LLMStatus) {
	row := func(name string, yes bool, ifYes, ifNo string) {
		if !yes {
			ifYes = ifNo
		}
		fmt.Fprintf(w, "%-10s %s\n", name, ifYes)
	}
	fmt.Fprintf(w, "%-10s %s\n", "Provider", settings.Provider)
	row("Model", status.Model != "", status.Model, "not set")
	row("Address", status.Local, status.Address+" (this machine)", status.Address)
	row("Key", status.KeyIsSet, "is set", "none for this address")
	row("Answers", settings.Answers, "on: sends "+answersSend, "off")
	row("Planner", settings.Planner, "on: sends "+plannerSends, "off")
	row("Summaries", settings.Summaries, "on: sends "+summariesSend, "off")
	if status.Missing != "" {
		fmt.Fprintf(w, "\n%s\n", status.Missing)
	}
	if failure := status.LastFailure; failure != nil {
		fmt.Fprintf(w, "\nA summary failed on %s: %s\n", failure.At.Local().Format(time.DateTime), failure.Message)
	}
	if !status.Local && strings.HasPrefix(status.Address, "http:") {
		fmt.Fprintln(w, "\nThis address is not https, so the text and the key cross the network unencrypted.")
	}
	if settings.Provider == memory.Gemini {
		fmt.Fprintf(w, "\n%s\n", geminiTerms)
	}
}
