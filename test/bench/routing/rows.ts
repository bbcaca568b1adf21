import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { z } from "zod";
import { words } from "../../../server/guided/words.ts";
import { destinationOf } from "./labels.ts";

export interface Row {
  set: string;
  label: string;
  text: string;
  expected: string;
  /** Never printed, so that nobody tunes the examples on it. */
  heldOut: boolean;
}

export const UNMAPPED = "unmapped";

const rowSchema = z.object({ text: z.string(), label: z.string() });

export function wording(text: string): string {
  return words(text).join(" ");
}

export function readRows(folder: string): Row[] {
  return readdirSync(folder)
    .filter((file) => file.endsWith(".jsonl"))
    .flatMap((file) => {
      const set = basename(file, ".jsonl");
      const lines = readFileSync(join(folder, file), "utf8").split("\n");
      return lines
        .filter((line) => line.trim() !== "")
        .map((line) => {
          const { text, label } = rowSchema.parse(JSON.parse(line));
          const heldOut = createHash("sha256").update(wording(text)).digest().readUInt8() % 2 === 1;
          return { set, label, text, expected: destinationOf(set, label) ?? UNMAPPED, heldOut };
        });
    });
}
