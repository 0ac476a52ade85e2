const PASSWORD = "input:is([type=password], [autocomplete*=-password i], [autocomplete*=one-time-code i])";
/** Payment providers put their fields in frames of their own, which only a name or a title gives away. */
const CARD_NAME =
  /\b(cc-|cvv|cvc)|(card|\bcc)[\W_]?(num|no\b|cv[cv]|verification)|credit[\W_]?card|secure (card|payment)|hosted-field/i;

function isCardField(element: Element): boolean {
  if (!element.matches("input:not([type=hidden], [type=checkbox], [type=radio]), select, iframe")) return false;
  return ["autocomplete", "name", "id", "title", "placeholder", "aria-label"].some((name) =>
    CARD_NAME.test(element.getAttribute(name) ?? ""),
  );
}

/** Finds a field for a secret, shown or not, in shadow roots and in frames of the same origin too. Reads no text. */
export function findSecretField(root: ParentNode = document): "password" | "card" | undefined {
  for (const element of root.querySelectorAll("*")) {
    if (element.matches(PASSWORD)) return "password";
    if (isCardField(element)) return "card";
    const inner = innerRoot(element);
    const found = inner && findSecretField(inner);
    if (found) return found;
  }
  return undefined;
}

function innerRoot(element: Element): ParentNode | null {
  if (element.matches("iframe, frame")) return (element as HTMLIFrameElement).contentDocument;
  const custom = element instanceof HTMLElement && element.localName.includes("-");
  return custom ? chrome.dom.openOrClosedShadowRoot(element) : element.shadowRoot;
}
