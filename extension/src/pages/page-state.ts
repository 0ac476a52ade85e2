import { useLayoutEffect, useState } from "preact/hooks";

/** A value that lasts as long as the page, whichever components come and go. */
export class PageState<Value> {
  private readonly listeners = new Set<() => void>();

  constructor(private value: Value) {}

  get(): Value {
    return this.value;
  }

  set(value: Value): void {
    this.value = value;
    for (const listener of this.listeners) listener();
  }

  listen(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}

export function usePageState<Value>(state: PageState<Value>): Value {
  const [, setChanges] = useState(0);
  useLayoutEffect(() => state.listen(() => setChanges((changes) => changes + 1)), [state]);
  return state.get();
}
