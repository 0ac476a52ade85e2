import type { Passage } from "../../protocol/generated";

/** A line break or the start, with any heading, list or code marker after it; or the bar between two cells. */
const BREAK = /(?:(?:^|\n)[ \t]*(?:#{1,6} |- |```.*)?)+| \| /g;

/** Runs a passage's lines together without the markers of the stored text, keeping each highlight on its word. */
export function flatten({ text, highlights, page }: Passage): Pick<Passage, "text" | "highlights" | "page"> {
  const shifts: { at: number; by: number }[] = [];
  const flat = text.replace(BREAK, (found: string, index: number) => {
    const before = text.slice(0, index);
    // A lone line break is usually a PDF's, in mid-sentence.
    const runsOn = found === "\n" || /[.!?:;。！？]["”’)]?$/.test(before.slice(-2));
    const joint = index === 0 || index + found.length === text.length ? "" : runsOn ? " " : " · ";
    shifts.push({ at: [...before].length, by: joint.length - [...found].length });
    return joint;
  });
  const shift = (to: number) => shifts.reduce((sum, { at, by }) => (at < to ? sum + by : sum), to);
  return {
    text: flat,
    page,
    highlights: highlights.map(({ start, end }) => ({ start: shift(start), end: shift(end) })),
  };
}
