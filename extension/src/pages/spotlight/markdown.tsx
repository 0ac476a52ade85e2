// A language model's Markdown, as elements built from tokens. A saved page can steer the model, so nothing here
// becomes markup, a link or an image.
import { Marked, type MarkedToken, type Token, type Tokens } from "marked";
import { type ComponentChildren, Fragment } from "preact";

/** The forms that the host counts as citations: [1], [1, 2] and [1-3]. */
const CITATION = /^\[(\d{1,3}(?: *[,;–-] *\d{1,3})*)\]/;
const MAX_DEPTH = 16;

interface Citation {
  type: "citation";
  raw: string;
  list: string;
}

const parser = new Marked({
  extensions: [
    {
      name: "citation",
      level: "inline",
      start: (text) => text.indexOf("["),
      tokenizer(text): Citation | undefined {
        const [raw, list] = CITATION.exec(text) ?? [];
        return raw && list ? { type: "citation", raw, list } : undefined;
      },
    },
  ],
});

/** The numbers in a citation. A range is filled in only as far as there are sources. */
function citedNumbers(list: string, sources: number): number[] {
  const numbers = new Set<number>();
  for (const [, first, last = first] of list.matchAll(/(\d+)(?: *[–-] *(\d+))?/g)) {
    numbers.add(Number(first));
    for (let between = Number(first) + 1; between < Number(last) && between <= sources; between++) numbers.add(between);
    numbers.add(Number(last));
  }
  return [...numbers];
}

interface MarkdownProps {
  text: string;
  /** How many sources there are to cite. */
  sources: number;
  cite(number: number): ComponentChildren;
}

export function Markdown({ text, sources, cite }: MarkdownProps) {
  const all = (tokens: Token[], depth: number): ComponentChildren =>
    tokens.map((token) => (depth > MAX_DEPTH ? token.raw : one(token as MarkedToken | Citation, depth + 1)));

  const one = (token: MarkedToken | Citation, depth: number): ComponentChildren => {
    const inner = "tokens" in token && token.tokens ? all(token.tokens, depth) : undefined;
    switch (token.type) {
      case "citation":
        return citedNumbers(token.list, sources).map((number) => <Fragment key={number}>{cite(number)}</Fragment>);
      case "paragraph":
        return <p dir="auto">{inner}</p>;
      case "heading":
        return <h2 dir="auto">{inner}</h2>;
      case "blockquote":
        return <blockquote>{inner}</blockquote>;
      case "list":
        return token.ordered ? (
          <ol start={token.start || 1}>{all(token.items, depth)}</ol>
        ) : (
          <ul>{all(token.items, depth)}</ul>
        );
      case "list_item":
        return <li dir="auto">{inner}</li>;
      case "table":
        return table(token, depth);
      case "code":
        return <pre>{token.text}</pre>;
      case "codespan":
        return <code>{token.text}</code>;
      case "strong":
        return <strong>{inner}</strong>;
      case "em":
        return <em>{inner}</em>;
      case "del":
        return <del>{inner}</del>;
      case "br":
        return <br />;
      case "hr":
        return <hr />;
      case "link":
      case "image":
      case "text":
      case "escape":
        return inner ?? token.text;
      case "space":
        return null;
      default:
        return token.raw;
    }
  };

  const table = ({ header, rows }: Tokens.Table, depth: number) => {
    const row = (cells: Tokens.TableCell[], Cell: "th" | "td") => (
      <tr>
        {cells.map((cell, column) => (
          <Cell key={column}>{all(cell.tokens, depth)}</Cell>
        ))}
      </tr>
    );
    return (
      <table>
        <thead>{row(header, "th")}</thead>
        <tbody>{rows.map((cells) => row(cells, "td"))}</tbody>
      </table>
    );
  };

  try {
    return <div class="markdown">{all(parser.lexer(text), 0)}</div>;
  } catch {
    // Thousands of nested quotes overflow the lexer's stack.
    return <p class="markdown user-text">{text}</p>;
  }
}
