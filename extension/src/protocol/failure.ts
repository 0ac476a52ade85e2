import type { Code } from "./generated";

/** The host's codes, and those for calls that never got its answer. */
export type FailureCode =
  | Code
  | "host_missing"
  | "host_forbidden"
  | "host_exited"
  | "host_broken"
  | "timeout"
  | "forbidden"
  | "interrupted"
  | "needs_file";

/** A failure in the form that crosses a port. */
export interface FailureFields {
  code: FailureCode;
  /** The cause, in words for a person. The host's own messages include their fix. */
  message: string;
  fix?: string;
  /** A terminal command that goes with the fix. */
  command?: string;
}

/** What every call rejects with. */
export class Failure extends Error {
  readonly code: FailureCode;

  constructor(readonly fields: FailureFields) {
    super(fields.message);
    this.code = fields.code;
  }

  static from(error: unknown): Failure {
    if (error instanceof Failure) return error;
    return new Failure({ code: "internal", message: error instanceof Error ? error.message : String(error) });
  }

  static cancelled(): Failure {
    return new Failure({ code: "cancelled", message: "The request was cancelled." });
  }
}
