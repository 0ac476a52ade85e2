// The toolbar's popup: what became of this tab, and why.
import "../../ui/base.css";
import "./popup.css";
import { render } from "preact";
import { Popup } from "./popup";

void chrome.tabs.query({ active: true, currentWindow: true }).then(([tab]) => {
  render(<Popup tabId={tab?.id ?? chrome.tabs.TAB_ID_NONE} />, document.body);
});
