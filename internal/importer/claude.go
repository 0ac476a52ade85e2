package importer

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"backstory/internal/memory"
)

const claudeExport = "Claude export"

type claudeRecord struct {
	UUID, Name loose
	CreatedAt  date `json:"created_at"`
	UpdatedAt  date `json:"updated_at"`
}

func (c claudeRecord) source(prefix, text string) Source {
	return Source{URL: addressOf(prefix, c.UUID), Title: string(c.Name), Text: text, Date: cmp.Or(c.UpdatedAt, c.CreatedAt).Time}
}

type claudeMessage struct {
	UUID, Sender, Text loose
	Parent             loose `json:"parent_message_uuid"`
	Content            []struct{ Type, Text loose }
	Attachments        []struct {
		Name    loose `json:"file_name"`
		Content loose `json:"extracted_content"`
	}
}

func (r *reader) readClaudeChat(place string, value []byte) error {
	r.found(claudeExport)
	var chat struct {
		claudeRecord
		Messages []claudeMessage `json:"chat_messages"`
	}
	if !r.decode(place, value, &chat) {
		return nil
	}
	if place = cmp.Or(string(chat.Name), place); chat.Messages == nil {
		r.report.Fail(place, errors.New("it has no chat_messages"))
		return nil
	}
	var text transcript
	for _, m := range claudeThread(chat.Messages) {
		speaker := "Claude"
		if word(string(m.Sender)) == "human" {
			speaker = user
		}
		text.say(speaker, m.text())
		for _, file := range m.Attachments {
			text.say(strings.TrimSpace("Attached "+string(file.Name)), string(file.Content))
		}
	}
	return r.conversation(place, chat.source("https://claude.ai/chat/", text.String()))
}

// claudeThread returns the branch that ends in the last message. Where messages
// do not all name a parent, it returns them all.
func claudeThread(messages []claudeMessage) []claudeMessage {
	byID := map[string]claudeMessage{}
	for i, m := range messages {
		if byID[string(m.UUID)] = m; m.UUID == "" || i > 0 && m.Parent == "" {
			return messages
		}
	}
	if len(messages) == 0 {
		return nil
	}
	ids, ok := lineage(string(messages[len(messages)-1].UUID), func(id string) (string, bool) {
		m, exists := byID[id]
		return string(m.Parent), exists
	})
	// A branch that stops short of the start has lost a link.
	if !ok || byID[ids[0]].Parent != messages[0].Parent {
		return messages
	}
	thread := make([]claudeMessage, len(ids))
	for i, id := range ids {
		thread[i] = byID[id]
	}
	return thread
}

// text prefers the blocks, since the plain text may include thinking.
func (m claudeMessage) text() string {
	var parts []string
	for _, block := range m.Content {
		if block.Type == "text" && block.Text != "" {
			parts = append(parts, string(block.Text))
		}
	}
	return cmp.Or(strings.Join(parts, "\n\n"), string(m.Text))
}

func (r *reader) readClaudeProject(place string, value []byte) error {
	r.found(claudeExport)
	var project struct {
		claudeRecord
		Description  loose
		Instructions loose `json:"prompt_template"`
		Starter      bool  `json:"is_starter_project"`
		Docs         []struct{ Filename, Content loose }
	}
	if !r.decode(place, value, &project) {
		return nil
	}
	if place = cmp.Or(string(project.Name), place); project.Starter {
		r.report.Skip(place, "Claude's own example project")
		return nil
	}
	var text transcript
	text.say("Project", string(project.Description))
	text.say("Instructions", string(project.Instructions))
	for _, doc := range project.Docs {
		text.say(strings.TrimSpace("Attached "+string(doc.Filename)), string(doc.Content))
	}
	return r.conversation(place, project.source("https://claude.ai/project/", text.String()))
}

func (r *reader) readClaudeMemories(place string, value []byte) error {
	r.found(claudeExport)
	var memories struct {
		Conversations loose            `json:"conversations_memory"`
		Projects      map[string]loose `json:"project_memories"`
		Files         []struct {
			Content   loose
			UpdatedAt date `json:"updated_at"`
		} `json:"memory_files"`
	}
	if !r.decode(place, value, &memories) {
		return nil
	}
	err := r.proseFacts(place, string(memories.Conversations), memory.Fact{})
	for _, file := range memories.Files {
		err = cmp.Or(err, r.proseFacts(place, string(file.Content), memory.Fact{CreatedAt: file.UpdatedAt.Time}))
	}
	for _, id := range slices.Sorted(maps.Keys(memories.Projects)) {
		err = cmp.Or(err, r.proseFacts(place, string(memories.Projects[id]), memory.Fact{Doubt: "Claude kept this for one project only"}))
	}
	return err
}

// errElsewhere marks a file that only points to the export.
var errElsewhere = memory.Errorf(errUnknown, "the export is elsewhere")

func (r *reader) readClaudeManifest(_ string, value []byte) error {
	var manifest struct {
		Files []struct {
			Filename loose
			URL      loose `json:"export_url"`
		} `json:"data_files"`
	}
	_ = json.Unmarshal(value, &manifest)
	var names []string
	for _, file := range manifest.Files {
		// The address itself is a secret: it downloads the export.
		if address, err := url.Parse(string(file.URL)); err == nil && file.URL != "" {
			names = append(names, cmp.Or(string(file.Filename), path.Base(address.Path)))
		}
	}
	if names == nil {
		return unknownJSON(fieldsOf(value), 1)
	}
	return memory.Errorf(errElsewhere, "this is only the manifest of a Claude export; open each export_url in it "+
		"to download %.600s, and import those", strings.Join(names, ", "))
}
