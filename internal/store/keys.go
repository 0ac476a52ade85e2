package store

// Format is the version of the layout below, which docs/storage.md describes.
const Format = 1

// Every key in the store. A prefix is followed by an id.
const (
	formatKey   = "format"   // Format, in decimal
	settingsKey = "settings" // memory.Settings as JSON

	leftoversKey    = "leftovers"  // present while a purge has something to remove
	forgottenPrefix = "forgotten/" // a deleted source's id, or a digest of a deleted gem; no value

	apiKeyKey         = "llm/key"     // APIKey as JSON; never exported
	summaryFailureKey = "llm/failure" // SummaryFailure as JSON

	gemPrefix     = "gem/"     // memory.Gem as JSON
	profilePrefix = "profile/" // the gem's Profile

	sequenceKey     = "sequence"      // counts changes to sources' text, in decimal
	sourcePrefix    = "source/"       // SourceRecord as JSON
	bodyPrefix      = "body/"         // memory.Body: its JSON, then its text, in zstd frames
	vectorsPrefix   = "vectors/"      // the id, "/" and a chunk's key: some of the source's vectors
	vectorsStampKey = "vectors-stamp" // random text that changes with any record under vectorsPrefix
	jobPrefix       = "job/"          // Job as JSON, while the source has chunks to embed

	bundlePrefix   = "bundle/"   // a digest of the site and conversation: Bundle as JSON
	presetPrefix   = "preset/"   // the name in lower case: Bundle as JSON
	receiptPrefix  = "receipt/"  // that digest, "/" and the id: Receipt as JSON
	proposalPrefix = "proposal/" // memory.Proposal as JSON
)
