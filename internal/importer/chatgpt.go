package importer

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"backstory/internal/memory"
)

type chatGPTConversation struct {
	ID             loose
	ConversationID loose `json:"conversation_id"`
	Title          loose
	CreateTime     date `json:"create_time"`
	UpdateTime     date `json:"update_time"`
	Mapping        map[string]struct {
		Parent  loose
		Message *chatGPTMessage
	}
	CurrentNode   loose `json:"current_node"`
	DoNotRemember bool  `json:"is_do_not_remember"`
}

type chatGPTMessage struct {
	Author     struct{ Role loose }
	Recipient  loose
	CreateTime date `json:"create_time"`
	Content    struct {
		Type             loose `json:"content_type"`
		Parts            []chatGPTPart
		Text             loose
		UserProfile      loose `json:"user_profile"`
		UserInstructions loose `json:"user_instructions"`
		ModelSetContext  loose `json:"model_set_context"`
	}
	Metadata struct {
		Hidden bool `json:"is_visually_hidden_from_conversation"`
		chatGPTAbout
		Nested chatGPTAbout `json:"user_context_message_data"`
	}
}

type chatGPTAbout struct {
	AboutUser  loose `json:"about_user_message"`
	AboutModel loose `json:"about_model_message"`
}

// chatGPTPart is a string, or an object that has text if it is a voice transcript.
type chatGPTPart struct{ Text loose }

func (p *chatGPTPart) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return p.Text.UnmarshalJSON(data)
	}
	return json.Unmarshal(data, (*struct{ Text loose })(p))
}

var (
	citation = pattern("\uE200[^\uE200\uE201]*\uE201|[\uE200-\uE206]")
	// notAMemory matches a write to ChatGPT's memory that states no fact.
	notAMemory = pattern(`(?i)^(?:(?:please )?forget\b|[{\[]\s*")`)
)

const pastMemory = "ChatGPT once saved this; you may have deleted it since"

func (r *reader) readChatGPT(place string, value []byte) error {
	r.found("ChatGPT export")
	var c chatGPTConversation
	if !r.decode(place, value, &c) {
		return nil
	}
	if c.DoNotRemember {
		r.report.Skip(place, `marked "do not remember" in ChatGPT`)
		return nil
	}
	place = cmp.Or(string(c.Title), place)
	messages, err := c.thread()
	if err != nil {
		r.report.Fail(place, err)
		return nil
	}
	var text transcript
	for _, m := range messages {
		if err := r.chatGPTFacts(place, m); err != nil {
			return err
		}
		spoken := !m.Metadata.Hidden && (m.Recipient == "" || m.Recipient == "all") &&
			slices.Contains([]loose{"", "text", "multimodal_text", "code"}, m.Content.Type)
		switch role := word(string(m.Author.Role)); {
		case spoken && role == "user":
			text.say(user, m.text())
		case spoken && role == "assistant":
			text.say("ChatGPT", m.text())
		}
	}
	return r.conversation(place, Source{
		URL:   addressOf("https://chatgpt.com/c/", cmp.Or(c.ConversationID, c.ID)),
		Title: string(c.Title), Text: text.String(), Date: cmp.Or(c.UpdateTime, c.CreateTime).Time,
	})
}

// thread returns the branch that the user last saw, or else the newest one.
func (c chatGPTConversation) thread() ([]*chatGPTMessage, error) {
	if c.Mapping == nil {
		return nil, errors.New("it has no mapping of messages")
	}
	last := string(c.CurrentNode)
	if _, ok := c.Mapping[last]; !ok {
		if last != "" {
			return nil, errors.New("its current_node is not among its messages")
		}
		last = c.newestLeaf()
	}
	ids, ok := lineage(last, func(id string) (string, bool) {
		node, exists := c.Mapping[id]
		return string(node.Parent), exists
	})
	if !ok {
		return nil, errors.New("its messages form a loop")
	}
	var messages []*chatGPTMessage
	for _, id := range ids {
		if message := c.Mapping[id].Message; message != nil {
			messages = append(messages, message)
		}
	}
	return messages, nil
}

func (c chatGPTConversation) newestLeaf() (newest string) {
	isParent := map[string]bool{}
	for _, node := range c.Mapping {
		isParent[string(node.Parent)] = true
	}
	for id, node := range c.Mapping {
		if !isParent[id] && node.Message != nil &&
			(newest == "" || cmp.Or(node.Message.CreateTime.Compare(c.Mapping[newest].Message.CreateTime.Time), cmp.Compare(id, newest)) > 0) {
			newest = id
		}
	}
	return newest
}

func (m *chatGPTMessage) text() string {
	text := string(m.Content.Text)
	if len(m.Content.Parts) > 0 {
		parts := make([]string, len(m.Content.Parts))
		for i, part := range m.Content.Parts {
			parts[i] = string(part.Text)
		}
		text = strings.TrimSpace(strings.Join(parts, "\n"))
	}
	if strings.Contains(text, "\xEE\x88") { // how the citation marks begin
		text = citation().ReplaceAllString(text, "")
	}
	return text
}

// chatGPTFacts proposes the saved memories and custom instructions in a message.
func (r *reader) chatGPTFacts(place string, m *chatGPTMessage) error {
	past := memory.Fact{CreatedAt: m.CreateTime.Time, Doubt: pastMemory}
	if m.Recipient == "bio" && m.Author.Role == "assistant" {
		if past.Value = m.text(); past.Value == "" || notAMemory().MatchString(past.Value) {
			return nil
		}
		return r.factOnce(place, past)
	}
	err := r.proseFacts(place, string(m.Content.ModelSetContext), past)
	for _, own := range []loose{
		cmp.Or(m.Metadata.AboutUser, m.Metadata.Nested.AboutUser, inBackticks(m.Content.UserProfile)),
		cmp.Or(m.Metadata.AboutModel, m.Metadata.Nested.AboutModel, inBackticks(m.Content.UserInstructions)),
	} {
		err = cmp.Or(err, r.proseFacts(place, string(own), memory.Fact{CreatedAt: m.CreateTime.Time}))
	}
	return err
}

// inBackticks returns the user's own words from within ChatGPT's standard text.
func inBackticks(text loose) loose {
	_, rest, found := strings.Cut(string(text), "```")
	if end := strings.LastIndex(rest, "```"); found && end >= 0 {
		return loose(rest[:end])
	}
	return text
}
