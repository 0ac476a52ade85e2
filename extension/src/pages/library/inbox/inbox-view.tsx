import "./inbox.css";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Proposal } from "../../../protocol/generated";
import { Button } from "../../../ui/button";
import { TextArea } from "../../../ui/field";
import { LongList } from "../../../ui/long-list";
import { EmptyState, FailureState, Loading } from "../../../ui/states";
import { usePerform } from "../../../ui/toast";
import { day, quote } from "../../../ui/wording";
import { useSettings } from "../../settings";
import { siteName } from "../../site-names";
import { ViewHeader } from "../shell";
import { answerProposal, useInbox } from "./inbox";

/** The number beside the inbox in the navigation. */
export function InboxCount() {
  const waiting = useInbox().data?.proposals.length;
  return waiting ? (
    <span class="nav-count">
      {waiting}
      <span class="visually-hidden"> waiting</span>
    </span>
  ) : null;
}

export function InboxView() {
  const { data, failure, reload } = useInbox();
  return (
    <>
      <ViewHeader title="Inbox">Facts that were proposed. No chat gets one unless you keep it.</ViewHeader>
      {failure ? (
        <FailureState failure={failure} onRetry={reload} />
      ) : !data ? (
        <Loading label="Loading the inbox" />
      ) : data.proposals.length === 0 ? (
        <Empty />
      ) : (
        <div class="inbox">
          <LongList label="Proposed gems" items={data.proposals}>
            {(proposal) => <ProposalRow key={proposal.id} proposal={proposal} />}
          </LongList>
        </div>
      )}
    </>
  );
}

function Empty() {
  const perform = usePerform();
  const { settings, update } = useSettings();
  const off = settings?.proposeGems === false;
  const turnOn = () => perform(() => update({ proposeGems: true }).then(() => ({ text: "Proposals are on" })));
  return (
    <EmptyState
      icon="inbox"
      title="Nothing is waiting"
      text={`When you tell a chat something lasting, such as “I just moved to Bristol”, Backstory ${off ? "can offer" : "offers"} to keep it here.`}
    >
      {off && <Button onClick={turnOn}>Turn on proposals</Button>}
    </EmptyState>
  );
}

function ProposalRow({ proposal }: { proposal: Proposal }) {
  const perform = usePerform();
  const [edited, setEdited] = useState<string>();
  const [busy, setBusy] = useState(false);
  const row = useRef<HTMLLIElement>(null);
  const editing = edited !== undefined;
  useLayoutEffect(() => row.current?.querySelector("textarea")?.focus(), [editing]);

  const answer = async (value?: string) => {
    setBusy(true);
    const neighbour = row.current?.nextElementSibling ?? row.current?.previousElementSibling;
    const answered = await perform(async () => {
      const { saved } = await answerProposal(proposal.id, value);
      if (!saved) return { text: `${quote(proposal.value)} will not be proposed again` };
      const replaces = saved.offers.length > 0 ? ". See Gems for an older one that it may replace" : "";
      return { text: `${saved.duplicate ? "You already have" : "Kept"} ${quote(saved.gem.value)}${replaces}` };
    });
    if (answered) neighbour?.querySelector<HTMLElement>(".primary")?.focus();
    else setBusy(false);
  };

  return (
    <li ref={row}>
      <div>
        {editing ? (
          <TextArea label="Gem" hideLabel value={edited} onChange={setEdited} />
        ) : (
          <p class="user-text" dir="auto">
            {proposal.value}
          </p>
        )}
        <small class="soft">
          {siteName(proposal.site)} · {day(proposal.proposedAt)}
        </small>
      </div>
      <Button variant="ghost" disabled={busy} onClick={() => answer()}>
        Dismiss
      </Button>
      <Button disabled={busy} onClick={() => setEdited(editing ? undefined : proposal.value)}>
        {editing ? "Revert" : "Edit"}
      </Button>
      <Button
        variant="primary"
        disabled={busy || edited?.trim() === ""}
        onClick={() => answer(edited ?? proposal.value)}
      >
        Keep
      </Button>
    </li>
  );
}
