package daemon

import (
	"context"

	"backstory/internal/memory"
	"backstory/internal/wire"
)

func (d *daemon) llmRoutes() []handler {
	status := func(context.Context, wire.None) (wire.LLMStatusReply, error) {
		status, err := d.library.LLMStatus()
		return wire.LLMStatusReply{Status: status}, err
	}
	return []handler{
		routeCall(wire.Answer, func(ctx context.Context, c *call, p wire.ResearchParams) (memory.Answer, error) {
			return d.library.Answer(ctx, p.Query, p.Filters, func(step memory.AnswerProgress) { c.sendPartial(step) })
		}),
		route(wire.GetLLMStatus, status),
		route(wire.SetLLMKey, func(ctx context.Context, p wire.SetLLMKeyParams) (wire.LLMStatusReply, error) {
			if err := d.library.SetLLMKey(p.Key); err != nil {
				return wire.LLMStatusReply{}, err
			}
			return status(ctx, wire.None{})
		}),
		route(wire.TestLLM, func(ctx context.Context, _ wire.None) (wire.TestLLMReply, error) {
			test, err := d.library.TestLLM(ctx)
			return wire.TestLLMReply{Model: test.Model, Milliseconds: test.Took.Milliseconds(), Failure: test.Failure}, err
		}),
	}
}
