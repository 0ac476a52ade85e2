import type { Failure } from "../protocol/failure";

/** "1 gem", "20,000 gems". */
export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;
}

export function megabytes(bytes: number): string {
  return `${Math.round(bytes / 1e6)} MB`;
}

/** Cuts the user's text for a list, where laying out all of a long gem would be slow. */
export function shorten(text: string, length = 400): string {
  if (text.length <= length) return text;
  const kept = text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "");
  return `${kept.trimEnd()}…`;
}

/** Quotes the user's text on one short line. */
export function quote(text: string): string {
  return `“${shorten(text.replace(/\s+/g, " "), 48)}”`;
}

/** Makes a sentence of one of the host's messages, which start in lower case and have no full stop. */
export function sentence(message: string): string {
  return message.replace(/^[a-z]+(?=\s)/, capitalise).replace(/[^.!?]$/, "$&.");
}

export function capitalise(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/** A failure's cause and fix, on one line. */
export function describeFailure({ fields: { message, fix, command } }: Failure): string {
  return [sentence(message), fix, command && `(${command})`].filter(Boolean).join(" ");
}

/** Drops case and accents, for matching what the user types. */
export function fold(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();
}

/** "Mar 4, 2026". */
export function day(time: string): string {
  return new Date(time).toLocaleDateString("en", { dateStyle: "medium" });
}

/** "Mar 4, 2026, 9:30 AM". */
export function dayAndTime(time: string): string {
  return new Date(time).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });
}
