import { readOrderStatus, readReturnStatus, readShipmentStatus, readWriteStatus } from "../../normalize/status.ts";
import type { Dialect } from "../../ports/order-source.ts";
import { fieldHook } from "./fields.ts";

/** Turns a source's status codes into Handrail's words. The list that holds a status says what it is the status of. */
export const statuses = fieldHook("statuses", ({ key, path, list, value, dialect, values }) =>
  key === "status" && dialect ? { status: values.status(path, value, (raw) => read(raw, list, dialect)) } : null,
);

function read(raw: unknown, list: string | null, dialect: Dialect): string {
  if (list === "shipments") return readShipmentStatus(raw, dialect.shipmentStatuses);
  if (list === "returns") return readReturnStatus(raw);
  if (list === "refunds") return readWriteStatus(raw);
  return readOrderStatus(raw, dialect.statuses);
}
