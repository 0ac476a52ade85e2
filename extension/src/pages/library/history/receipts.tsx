import { useId, useState } from "preact/hooks";
import type { Attachment, ContextType, Receipt } from "../../../protocol/generated";
import { summariseReceipt } from "../../../protocol/summary";
import { IconButton } from "../../../ui/button";
import { Tag } from "../../../ui/chip";
import { Icon } from "../../../ui/icon";
import { LongList } from "../../../ui/long-list";
import { shorten } from "../../../ui/wording";
import { siteName } from "../../site-names";

const kinds: Record<ContextType, string> = {
  fullDocument: "Full document",
  pageRange: "Pages",
  textSelection: "Selection",
  semanticChunk: "Passage",
  reference: "Mention",
};

function describeContext({ type, pages = [] }: Attachment): string {
  const listed = pages.length > 0 ? `${pages.length > 1 ? "pages" : "page"} ${pages.join(", ")}` : "";
  return type === "pageRange" && listed ? listed.replace("p", "P") : [kinds[type], listed].filter(Boolean).join(", ");
}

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
          {new Date(receipt.sentAt).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" })}
        </time>
      </button>
      <IconButton icon="trash" label="Delete receipt" describedBy={id} onClick={onDelete} />
      {open && (
        <div class="history-told">
          {receipt.contexts.map((context) => (
            <p key={context.id}>
              <Icon name="file" size={14} />
              <span class={context.gone ? "spacer soft" : "spacer user-text"} dir="auto">
                {context.gone ? "A document that is no longer in the library" : context.title}
              </span>
              <Tag>{describeContext(context)}</Tag>
            </p>
          ))}
          {receipt.gems.map((gem) => (
            <p key={gem.id}>
              <Icon name="gem" size={14} />
              <span class={gem.gone ? "spacer soft" : "spacer user-text"} dir="auto">
                {gem.gone ? "A gem that has since been deleted" : shorten(gem.value)}
              </span>
              {gem.edited && <Tag tone="warn">Reworded since</Tag>}
            </p>
          ))}
        </div>
      )}
    </li>
  );
}
