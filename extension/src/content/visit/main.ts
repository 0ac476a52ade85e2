// Runs in web pages only while automatic capture is on. It reads nothing: it tells the worker that the user has stayed.
import { STAYED } from "../../protocol/capture";
import { siteAt } from "../../protocol/sites";

const STAY_MS = 5000;
const RETRIES = 3;

declare const navigation: EventTarget;

function watch(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let address = location.href;
  let reported = false;
  let retries = RETRIES;
  const report = async () => {
    reported = true;
    // The id is gone once the extension has been reloaded or removed.
    if (!chrome.runtime?.id) return;
    // The worker answers true when it has finished. If it is stopped first, the message fails or gets an empty answer.
    const finished: unknown = await chrome.runtime.sendMessage({ type: STAYED }).catch(() => false);
    if (finished !== true && retries-- > 0) startOver();
  };
  const wait = () => {
    clearTimeout(timer);
    if (!reported && !document.hidden) timer = setTimeout(report, STAY_MS);
  };
  const startOver = () => {
    reported = false;
    wait();
  };

  document.addEventListener("visibilitychange", wait);
  navigation.addEventListener("currententrychange", () => {
    // Sites rewrite their history entry as the user scrolls, without leaving the page.
    if (location.href === address) return;
    address = location.href;
    startOver();
  });
  // A conversation grows in place, so it is offered again each time that it comes to rest.
  if (siteAt(location.hostname)) {
    new MutationObserver(startOver).observe(document, { childList: true, characterData: true, subtree: true });
  }
  wait();
}

// Tabs that were open when capture was turned on get this script by hand, and may get it more than once.
const world = globalThis as { watchingStay?: boolean };
if (!world.watchingStay) watch();
world.watchingStay = true;
