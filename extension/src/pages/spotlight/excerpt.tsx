import type { Passage as Match } from "../../protocol/generated";
import { Passage } from "../../ui/passage";
import { flatten } from "./flatten";

export function Excerpt({ passage, length }: { passage: Match; length: number }) {
  return <Passage passage={flatten(passage)} length={length} />;
}
