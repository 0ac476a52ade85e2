import type { Failure } from "../protocol/failure";

/** "1 gem", "20,000 gems". */
export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;
}

export function megabytes(bytes: number): string {
  return `${Math.round(bytes / 1e6)} MB`;
}

/** Quotes the user's text on one short line. */
export function quote(text: string): string {
  const characters = [...text.replace(/\s+/g, " ")];
  return `“${characters.length > 48 ? `${characters.slice(0, 47).join("").trimEnd()}…` : characters.join("")}”`;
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
