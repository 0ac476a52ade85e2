// The spotlight in a window of its own, for pages where the browser allows no overlay.
import "../../ui/base.css";
import { render } from "preact";
import { call } from "../../protocol/call";
import { Spotlight } from "./spotlight";

// Two quick presses can open two windows. The newer one stays.
const windows = new BroadcastChannel("spotlight");
windows.onmessage = () => window.close();
windows.postMessage("opened");

document.body.classList.add("spotlight-window");
render(<Spotlight call={call} open onClose={() => window.close()} />, document.body);
