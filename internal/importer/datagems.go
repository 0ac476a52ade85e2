package importer

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"backstory/internal/memory"
)

type dataGem struct {
	Value, Topic, State, SemanticType loose
	Collections                       labels
	IsVirtual                         bool
	CreatedAt                         date `json:"created_at"`
	CreatedMillis                     date `json:"createdAt"`
	Timestamp                         date
	UpdatedAt                         date `json:"updated_at"`
}

// identityField is {value, state, updated_at}, or in older profiles the value alone.
type identityField struct {
	Value     json.RawMessage
	State     loose
	UpdatedAt date `json:"updated_at"`
}

// identitySentences words the fields of a profile's identity that are facts.
var identitySentences = []struct{ field, format string }{
	{"name", "My name is %s"}, {"subtitle", "About me: %s"}, {"email", "My email address is %s"}, {"age", "My age is %s"},
	{"gender", "My gender is %s"}, {"location", "I live in %s"}, {"description", "%s"}, {"languages", "I speak %s"},
}

func (r *reader) readDataGems(place string, value []byte) error {
	r.found("Data Gems profile")
	var profile struct {
		Content struct {
			Basic       struct{ Identity map[string]json.RawMessage }
			Identity    map[string]json.RawMessage
			Preferences json.RawMessage
		}
	}
	if !r.decode(place, value, &profile) {
		return nil
	}
	content := profile.Content
	if content.Identity == nil {
		content.Identity = content.Basic.Identity
	}
	if err := r.readIdentity(content.Identity); err != nil {
		return err
	}
	var preferences struct{ Items []json.RawMessage }
	if content.Preferences != nil && json.Unmarshal(content.Preferences, &preferences.Items) != nil &&
		!r.decode("preferences", content.Preferences, &preferences) {
		return nil
	}
	for i, item := range preferences.Items {
		if err := r.readDataGem(fmt.Sprintf("preference %d", i+1), item); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) readDataGem(place string, item []byte) error {
	var gem dataGem
	if !r.decode(place, item, &gem) {
		return nil
	}
	if gem.IsVirtual {
		r.report.Skip(place, "a fragment that Data Gems derived from another gem")
		return nil
	}
	fact := memory.Fact{
		Value: string(gem.Value), Collections: gem.Collections, SemanticType: semanticType(string(gem.SemanticType)),
		CreatedAt: cmp.Or(gem.CreatedAt, gem.CreatedMillis, gem.Timestamp).Time, UpdatedAt: gem.UpdatedAt.Time,
	}
	// The topic is often the question, without which the value means little.
	if topic := string(gem.Topic); fact.Value != "" && !strings.Contains(strings.ToLower(fact.Value), strings.ToLower(topic)) {
		if !endsSentence(entry{text: topic}) {
			topic = strings.TrimSuffix(topic, ":") + ":"
		}
		if joined, err := memory.CleanValue(topic + " " + fact.Value); err == nil {
			fact.Value = joined
		}
	}
	if !r.setState(place, &fact, string(gem.State)) {
		return nil
	}
	return r.fact(place, fact)
}

func (r *reader) readIdentity(identity map[string]json.RawMessage) error {
	for _, sentence := range identitySentences {
		var field identityField
		if json.Unmarshal(identity[sentence.field], &field) != nil {
			field.Value = identity[sentence.field]
		}
		text := identityText(field.Value)
		fact := memory.Fact{Value: fmt.Sprintf(sentence.format, text), CreatedAt: field.UpdatedAt.Time}
		if sentence.field == "email" {
			fact.Doubt = "a chat seldom needs your address"
		}
		if text != "" && r.setState(sentence.field, &fact, string(field.State)) {
			if err := r.fact(sentence.field, fact); err != nil {
				return err
			}
		}
	}
	return nil
}

// identityText words a plain value, or a list of languages with their levels.
func identityText(value json.RawMessage) string {
	var parts []string
	for _, item := range itemsOf(value) {
		var spoken struct{ Language, Level loose }
		if json.Unmarshal(item, &spoken) != nil {
			_ = json.Unmarshal(item, &spoken.Language)
		}
		if spoken.Language != "" && spoken.Level != "" {
			parts = append(parts, fmt.Sprintf("%s (%s)", spoken.Language, spoken.Level))
		} else if spoken.Language != "" {
			parts = append(parts, string(spoken.Language))
		}
	}
	return strings.Join(parts, ", ")
}
