import type { Failure } from "../../../schema/result.ts";

/** JSON-RPC's own codes, and those that A2A adds. */
const CODES = {
  parse: -32700,
  invalidRequest: -32600,
  noMethod: -32601,
  invalidParams: -32602,
  refused: -32000,
  noTask: -32001,
  notCancelable: -32002,
  noPush: -32003,
  unsupported: -32004,
  contentType: -32005,
  version: -32009,
};

const BY_FAILURE: Record<string, keyof typeof CODES> = {
  invalid_json: "parse",
  too_deep: "invalidRequest",
  too_large: "invalidRequest",
  invalid_input: "invalidParams",
  invalid_code: "invalidParams",
  too_many_photos: "invalidParams",
  unauthorized: "noTask",
  not_found: "noTask",
  conflict: "notCancelable",
};

export class RpcError extends Error {
  readonly code: number;

  constructor(
    kind: keyof typeof CODES,
    message: string,
    readonly retryAfterSeconds?: number,
  ) {
    super(message);
    this.code = CODES[kind];
  }

  static from({ code, message, retryAfterSeconds }: Failure): RpcError {
    return new RpcError(BY_FAILURE[code] ?? "refused", message, retryAfterSeconds);
  }
}
