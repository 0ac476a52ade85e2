package llmtest

import "backstory/internal/memory"

// Failure is a failing reply, with what a caller should make of it.
type Failure struct {
	Reply
	Cause memory.LLMCause
	// Says is part of the message.
	Says string
}

// Failures lists the ways of failing that take no waiting. Each reply's Text
// reaches the caller before the failure does.
func Failures() []Failure {
	const begun = "It begins [1] and"
	return []Failure{
		{Reply{Fault: WrongKey}, memory.CauseKey, "did not accept the API key"},
		{Reply{Fault: UnknownModel}, memory.CauseNoSuchModel, Model},
		{Reply{Fault: MinuteLimit}, memory.CauseRateLimit, "in a minute"},
		{Reply{Fault: DayLimit}, memory.CauseQuota, "daily quota"},
		{Reply{Fault: GatewayTimeout}, memory.CauseTimeout, "in time"},
		{Reply{Fault: Overloaded}, memory.CauseRefused, "overloaded for [key]"},
		{Reply{}, memory.CauseEmpty, "empty reply"},
		{Reply{Fault: Blocked}, memory.CauseBlocked, "blocked"},
		{Reply{Text: begun, Fault: TokenLimit}, memory.CauseCut, "length limit"},
		{Reply{Text: begun, Fault: BrokenEvent}, memory.CauseMalformed, "format"},
		{Reply{Text: begun, Fault: ErrorEvent}, memory.CauseRefused, "overloaded for [key]"},
		{Reply{Text: begun, Fault: EarlyEnd}, memory.CauseCut, "broke off"},
		{Reply{Text: begun, Fault: Dropped}, memory.CauseCut, "broke off"},
	}
}
