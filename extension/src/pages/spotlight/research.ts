import { useEffect, useRef, useState } from "preact/hooks";
import type { Call } from "../../protocol/call";
import { Failure } from "../../protocol/failure";
import type { Answer, AnswerProgress, Research, SourceFilters } from "../../protocol/generated";

/** Longer than the three minutes that the host gives a silent model, so that the host's own message is the one shown. */
const SILENCE_MS = 200_000;

/** One question, and as much as has come of its answer. */
export interface Inquiry {
  question: string;
  state: "running" | "stopped" | "done";
  research?: Research;
  /** The model's Markdown so far. */
  text: string;
  answer?: Answer;
  /** The host's failure. A model's is in `answer`. */
  failure?: Failure;
}

export function useResearch(call: Call) {
  const [inquiry, setInquiry] = useState<Inquiry>();
  const running = useRef<AbortController | undefined>(undefined);
  useEffect(() => () => running.current?.abort(), []);

  const ask = async (question: string, filters: SourceFilters) => {
    running.current?.abort();
    running.current = new AbortController();
    const { signal } = running.current;
    const update = (change: (last: Inquiry) => Partial<Inquiry>) =>
      signal.aborted || setInquiry((last) => last && { ...last, ...change(last) });
    const onPartial = ({ research, text = "" }: AnswerProgress) =>
      update((last) => ({ research: research ?? last.research, text: last.text + text }));

    setInquiry({ question, state: "running", text: "" });
    try {
      const options = { signal, onPartial, timeoutMs: SILENCE_MS };
      const answer = await call("sources.answer", { query: question, filters }, options);
      update(() => ({ state: "done", answer, research: answer, text: answer.answer }));
    } catch (error) {
      update(() => ({ state: "done", failure: Failure.from(error) }));
    }
  };

  /** Keeps what has come, if anything has. */
  const stop = () => {
    running.current?.abort();
    setInquiry((last) => (last?.state === "running" ? last.research && { ...last, state: "stopped" } : last));
  };

  const leave = () => {
    running.current?.abort();
    setInquiry(undefined);
  };

  return { inquiry, ask, stop, leave };
}
