// Page numbers as people write them: "1-3, 7".

export function formatPages(pages: number[]): string {
  const runs: [number, number][] = [];
  for (const page of pages.toSorted((a, b) => a - b)) {
    const run = runs.at(-1);
    if (run?.[1] === page - 1) run[1] = page;
    else runs.push([page, page]);
  }
  return runs.map(([first, last]) => (first === last ? first : `${first}–${last}`)).join(", ");
}

/** Undefined unless every part names pages that a document of `total` pages has. */
export function parsePages(text: string, total: number): number[] | undefined {
  const pages = new Set<number>();
  const parts = text.normalize("NFKC").replace(/\s*[-–~]\s*/g, "-");
  for (const part of parts.split(/[\s,、]+/).filter(Boolean)) {
    const [, from, to = from] = /^(\d+)(?:-(\d+))?$/.exec(part) ?? [];
    const [first, last] = [Number(from), Number(to)];
    if (!(first >= 1 && first <= last && last <= total)) return undefined;
    for (let page = first; page <= last; page++) pages.add(page);
  }
  return [...pages].sort((a, b) => a - b);
}
