import "./source-icon.css";
import type { SourceKind } from "../protocol/generated";
import { Icon } from "./icon";

interface SourceIconProps {
  source: { url: string; kind?: SourceKind };
  size?: number;
}

/** A source's icon, from the browser's own cache, so that showing it tells its site nothing. */
export function SourceIcon({ source: { url, kind }, size = 16 }: SourceIconProps) {
  if (kind === "pdf" || !/^https?:/.test(url)) {
    return (
      <span class="source-icon">
        <Icon name={kind === "conversation" ? "chat" : "file"} size={size} />
      </span>
    );
  }
  const query = new URLSearchParams({ pageUrl: url, size: "32" });
  return <img class="source-icon" src={`/_favicon/?${query}`} alt="" width={size} height={size} loading="lazy" />;
}
