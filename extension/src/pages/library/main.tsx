// The library: the extension's options page.
import "../../ui/base.css";
import { render } from "preact";
import { Toasts } from "../../ui/toast";
import { Shell } from "./shell";
import { importDropsAnywhere } from "./transfer/drop-anywhere";
import { views } from "./views";

importDropsAnywhere();
render(
  <Toasts>
    <Shell views={views} />
  </Toasts>,
  document.body,
);
