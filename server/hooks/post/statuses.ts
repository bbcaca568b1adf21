import { readOrderStatus, readReturnStatus, readShipmentStatus, readWriteStatus } from "../../normalize/status.ts";
import type { Dialect } from "../../ports/order-source.ts";
import { fieldHook } from "./fields.ts";

/** Turns a source's status codes into Handrail's words. The list that holds a status says what it is the status of. */
export const statuses = fieldHook("statuses", ({ key, path, list, value, dialect, values, parent }, { tool }) => {
  // Beside `conflicts` stands a status that has been settled, and is in those words already.
  if (key !== "status" || (dialect && "conflicts" in parent)) return null;
  if (dialect) return { status: values.status(path, value, (raw) => read(raw, list, dialect)) };
  // An outside tool's status may be a membership's, so only a mapped code is changed.
  const mapped = Object.entries(tool?.dialect?.statuses ?? {}).find(([code]) => code === String(value));
  return mapped ? { status: mapped[1] } : null;
});

function read(raw: unknown, list: string | null, dialect: Dialect): string {
  if (list === "shipments") return readShipmentStatus(raw, dialect.shipmentStatuses);
  if (list === "returns") return readReturnStatus(raw);
  if (list === "refunds") return readWriteStatus(raw);
  return readOrderStatus(raw, dialect.statuses);
}
