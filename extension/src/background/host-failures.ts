import { Failure } from "../protocol/failure";

/** Turns the text that Chrome gives for a closed native port into a cause and a fix. */
export function explainDisconnect(chromeError: string | undefined, extensionId: string): Failure {
  if (chromeError?.includes("not found")) {
    return new Failure({
      code: "host_missing",
      message: "The Backstory app is not set up for this browser.",
      fix: "Your gems live in a small app on this computer. Run this in a terminal, then try again.",
      command: "backstory install",
    });
  }
  if (chromeError?.includes("forbidden")) {
    return new Failure({
      code: "host_forbidden",
      message: "The browser is not allowed to start the Backstory app.",
      fix: "Allow this extension with this command. On a managed computer, ask for backstory.host to be allowed.",
      command: `backstory install --extension-id ${extensionId}`,
    });
  }
  if (chromeError === undefined || /exited|Failed to start/.test(chromeError)) {
    return new Failure({
      code: "host_exited",
      message: "The Backstory app stopped, or could not start.",
      fix: "Try again. If it keeps happening, this command finds the cause and repairs what it can.",
      command: "backstory doctor --fix",
    });
  }
  return new Failure({
    code: "host_broken",
    message: `The browser could not talk to the Backstory app: ${chromeError}`,
    fix: "Install it again with this command, then try again.",
    command: "backstory install",
  });
}

export function timedOut(): Failure {
  return new Failure({
    code: "timeout",
    message: "The Backstory app did not answer in time.",
    fix: "Try again. If it keeps happening, stop the app; it starts again when needed.",
    command: "backstory stop",
  });
}
