package wire

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

const (
	maxRequestID    = 1024
	maxErrorMessage = 4000
)

// RequestID is a request's id as JSON text, so that the reply repeats a string
// as a string and a number as a number. The empty id is written as null.
type RequestID string

// MarshalJSON returns the id as it was received.
func (id RequestID) MarshalJSON() ([]byte, error) {
	if id == "" {
		return []byte("null"), nil
	}
	return []byte(id), nil
}

// UnmarshalJSON keeps a string or number of a sane length, and leaves the id
// empty for anything else.
func (id *RequestID) UnmarshalJSON(data []byte) error {
	if len(data) <= maxRequestID && strings.IndexByte(`"-0123456789`, data[0]) >= 0 {
		*id = RequestID(strings.ToValidUTF8(string(data), "\uFFFD"))
	}
	return nil
}

// Request is the part that all requests share.
type Request struct {
	ID     RequestID `json:"requestId"`
	Action string    `json:"action"`
	Cursor string    `json:"cursor,omitempty"`
}

// Reply is the part that all replies share.
type Reply struct {
	ID      RequestID `json:"requestId"`
	Success bool      `json:"success"`
	Partial bool      `json:"partial,omitempty"`
	Cursor  string    `json:"cursor,omitempty"`
	Code    Code      `json:"code,omitempty"`
	Error   string    `json:"error,omitempty"`
}

// ParseRequest reads a frame's envelope. With an error it still returns the
// id, if the frame has a usable one.
func ParseRequest(body []byte) (Request, error) {
	var request Request
	err := json.Unmarshal(body, &request)
	typeErr, wrongType := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case wrongType && typeErr.Field == "":
		return request, &Failure{BadFrame, "a request must be a JSON object, not " + withArticle(typeErr.Value)}
	case wrongType:
		return request, &Failure{BadFrame, describeTypeError(typeErr)}
	case err != nil:
		return request, &Failure{BadFrame, "the frame is not valid JSON: " + err.Error()}
	case request.ID == "":
		return request, &Failure{BadFrame, fmt.Sprintf("a request needs a requestId: a string or number of up to %d bytes", maxRequestID)}
	case request.Action == "":
		return request, &Failure{BadFrame, "a request needs an action"}
	}
	return request, nil
}

// ParseReply reads a reply's envelope, which comes first, and no further.
func ParseReply(body []byte) (reply Reply, err error) {
	fields := map[json.Token]any{
		"requestId": &reply.ID, "success": &reply.Success, "partial": &reply.Partial,
		"cursor": &reply.Cursor, "code": &reply.Code, "error": &reply.Error,
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	if opening, err := decoder.Token(); opening != json.Delim('{') {
		return reply, cmp.Or(err, errors.New("a reply must be a JSON object"))
	}
	for err == nil {
		var name json.Token
		if name, err = decoder.Token(); fields[name] == nil {
			break
		}
		err = decoder.Decode(fields[name])
	}
	return reply, err
}

// Encode returns one flat JSON object with the envelope's fields and those of
// fields, which must encode as an object.
func Encode(envelope, fields any) ([]byte, error) {
	head, err := Marshal(envelope)
	if err != nil {
		return nil, err
	}
	if encoded, ok := fields.(json.RawMessage); ok {
		return joinObjects(head, encoded), nil
	}
	tail, err := Marshal(fields)
	if err != nil {
		return nil, err
	}
	return joinObjects(head, tail), nil
}

// EncodeFailure returns the failure reply for err.
func EncodeFailure(id RequestID, err error) []byte {
	failure := AsFailure(err)
	body, _ := Marshal(Reply{ID: id, Code: failure.Code, Error: fmt.Sprintf("%.*s", maxErrorMessage, failure.Message)})
	return body
}

// Marshal encodes JSON without escaping HTML, which would inflate pages of text.
func Marshal(value any) ([]byte, error) {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return nil, fmt.Errorf("encode JSON: %w", err)
	}
	return bytes.TrimSuffix(buffer.Bytes(), []byte("\n")), nil
}

// joinObjects merges two encoded objects, of which the first is not empty.
func joinObjects(head, tail []byte) []byte {
	if len(tail) <= len("{}") {
		return head
	}
	return bytes.Join([][]byte{head[:len(head)-1], tail[1:]}, []byte(","))
}
