// The first run: opened once, when the extension is installed.
import "../../ui/base.css";
import { render } from "preact";
import { Toasts } from "../../ui/toast";
import { Onboarding } from "./onboarding";

document.title = "Welcome to Backstory";
render(
  <Toasts>
    <Onboarding />
  </Toasts>,
  document.body,
);
