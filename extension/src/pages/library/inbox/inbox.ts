import { call } from "../../../protocol/call";
import { PageState, usePageState } from "../../page-state";
import { useOnReturn, useQuery } from "../../query";

const answers = new PageState(0);

/** The waiting proposals. Every user of the hook loads them again after any answer, and with each view. */
export function useInbox() {
  const inbox = useQuery((signal) => call("inbox.list", {}, { signal }), [usePageState(answers), location.hash]);
  useOnReturn(inbox.reload);
  return inbox;
}

/** Keeps a proposal as a gem with the text `value`, or without one dismisses it for good. */
export function answerProposal(id: string, value?: string) {
  return call("inbox.answer", { id, accept: value !== undefined, value }).finally(() => answers.set(answers.get() + 1));
}
