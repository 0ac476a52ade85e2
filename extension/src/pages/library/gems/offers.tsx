import type { Offer } from "../../../protocol/generated";
import { Button } from "../../../ui/button";
import { Icon } from "../../../ui/icon";
import { shorten } from "../../../ui/wording";

const SHOWN = 3;

/** Asks whether newer gems replace the older ones that they seem to contradict, a few at a time. */
export function Offers({ offers, onAnswer }: { offers: Offer[]; onAnswer(offer: Offer, replace: boolean): void }) {
  if (offers.length === 0) return null;
  return (
    <section class="offers" aria-labelledby="offers-title">
      <h2 id="offers-title">
        <Icon name="swap" size={14} />
        Has this changed?
      </h2>
      <ul>
        {offers.slice(0, SHOWN).map((offer) => (
          <li key={`${offer.gem.id} ${offer.older.id}`}>
            <dl>
              <dt>Before</dt>
              <dd class="user-text soft">{shorten(offer.older.value)}</dd>
              <dt>Now</dt>
              <dd class="user-text">{shorten(offer.gem.value)}</dd>
            </dl>
            <Button onClick={() => onAnswer(offer, false)}>Keep both</Button>
            <Button variant="primary" onClick={() => onAnswer(offer, true)}>
              Replace
            </Button>
          </li>
        ))}
      </ul>
      {offers.length > SHOWN && <p class="soft">{offers.length - SHOWN} more after these</p>}
    </section>
  );
}
