import { useId, useState } from "preact/hooks";
import type { Receipt } from "../../../protocol/generated";
import { summariseReceipt } from "../../../protocol/summary";
import { IconButton } from "../../../ui/button";
import { Tag } from "../../../ui/chip";
import { Icon } from "../../../ui/icon";
import { LongList } from "../../../ui/long-list";
import { dayAndTime, shorten } from "../../../ui/wording";
import { describePiece, iconOf } from "../../piece";
import { siteName } from "../../site-names";

interface ReceiptsProps {
  receipts: Receipt[];
  site: string;
  onDelete(id: string): void;
}

export function Receipts({ receipts, site, onDelete }: ReceiptsProps) {
  return (
    <LongList label="Receipts" items={receipts} chosenBy={site}>
      {(receipt) => <ReceiptRow key={receipt.id} receipt={receipt} onDelete={() => onDelete(receipt.id)} />}
    </LongList>
  );
}

function ReceiptRow({ receipt, onDelete }: { receipt: Receipt; onDelete(): void }) {
  const id = useId();
  const [open, setOpen] = useState(false);
  return (
    <li class="history-receipt">
      <button id={id} type="button" class="history-line" aria-expanded={open} onClick={() => setOpen(!open)}>
        <Icon name="chevron" size={12} />
        <strong>{siteName(receipt.site)}</strong>
        <span class="spacer">{summariseReceipt(receipt)}</span>
        <time class="soft" dateTime={receipt.sentAt}>
          {dayAndTime(receipt.sentAt)}
        </time>
      </button>
      <IconButton icon="trash" label="Delete receipt" describedBy={id} onClick={onDelete} />
      {open && (
        <div class="history-told">
          {receipt.contexts.map((context) => (
            <p key={context.id}>
              <Icon name={iconOf(context)} size={14} />
              <span class={context.gone ? "spacer soft" : "spacer user-text"} dir="auto">
                {context.gone ? "A document that is no longer in your library" : context.title}
              </span>
              <Tag>{describePiece(context)}</Tag>
            </p>
          ))}
          {receipt.gems.map((gem) => (
            <p key={gem.id}>
              <Icon name="gem" size={14} />
              <span class={gem.gone ? "spacer soft" : "spacer user-text"} dir="auto">
                {gem.gone ? "A deleted gem" : shorten(gem.value)}
              </span>
              {gem.edited && <Tag tone="warn">Edited since</Tag>}
            </p>
          ))}
        </div>
      )}
    </li>
  );
}
