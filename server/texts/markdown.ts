// The small part of Markdown that a chat needs, as the widget and mail both read it. Whatever it does not know stays text.

export const INLINE = new RegExp(
  [
    /\\(?<escaped>[!-/:-@[-`{-~])/,
    /`(?<code>[^`\n]+)`/,
    /(?<image>!?)\[(?<label>[^[\]\n]*)\]\((?<href>(?:[^()\s]|\([^()\s]*\))*)\)/,
    /(?<url>https?:\/\/[^\s<>]*[^\s<>.,;:!?'")\]*])/,
    /\*\*(?<strong>\S(?:.*?\S)??)\*\*(?!\*)/,
    /\B\*(?<starred>[^\s*](?:[^*\n]*[^\s*])?)\*\B/,
    /\b_(?<underscored>[^\s_](?:[^_\n]*[^\s_])?)_\b/,
  ]
    .map((part) => part.source)
    .join("|"),
  "g",
);

const LIST_ITEM = /^\s*(?:[-*+•]|(\d{1,3})[.)])\s+(.*)/;
const HEADING = /^#{1,6}\s+(.*)/;
const TABLE_ROW = /^\|(.*)\|$/;
export const TABLE_RULE = /^( *:?-+:? *(\||$))+$/;

export interface Block {
  kind: "p" | "ul" | "ol" | "pre" | "heading" | "table";
  lines: string[];
  start?: number;
}

export function splitBlocks(text: string): Block[] {
  const blocks: Block[] = [];
  let open = null as Block | null;
  for (const line of text.split(/\r?\n/)) {
    const item = LIST_ITEM.exec(line);
    const heading = HEADING.exec(line)?.[1];
    if (/^\s*```[^`]*$/.test(line)) {
      open = open?.kind === "pre" ? null : { kind: "pre", lines: [] };
      if (open) blocks.push(open);
    } else if (open?.kind === "pre") {
      open.lines.push(line);
    } else if (heading || !line.trim()) {
      if (heading) blocks.push({ kind: "heading", lines: [heading] });
      open = null;
    } else {
      const row = TABLE_ROW.exec(line)?.[1];
      const kind = item ? (item[1] ? "ol" : "ul") : row ? "table" : "p";
      if (open?.kind !== kind) {
        open = { kind, lines: [], start: Number(item?.[1]) };
        blocks.push(open);
      }
      open.lines.push(item?.[2] ?? (row || line));
    }
  }
  return blocks;
}
