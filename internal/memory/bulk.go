package memory

// GemEdit is one change to many gems. An empty field changes nothing.
type GemEdit struct {
	State        State        `json:"state,omitempty"`
	SemanticType SemanticType `json:"semanticType,omitempty"`
	// MoveTo becomes each gem's only collection.
	MoveTo string `json:"moveTo,omitempty"`
	// AddTo joins each gem's collections.
	AddTo string `json:"addTo,omitempty"`
}

// Collection is a collection's name and size. Hidden gems count.
type Collection struct {
	Name string `json:"name"`
	Gems int    `json:"gems"`
}
