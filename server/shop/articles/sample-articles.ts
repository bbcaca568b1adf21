import type { Article } from "./articles.ts";

const files = import.meta.glob<string>("../../../policies/articles/*.md", {
  query: "?raw",
  import: "default",
  eager: true,
});

/** The demo shop's help articles. Each file starts with `# Title`, and its name is its id. */
export function sampleArticles(): Article[] {
  return Object.entries(files).map(([path, text]) => {
    const [heading = "", ...lines] = text.trim().split(/\r?\n/);
    const id = path.slice(path.lastIndexOf("/") + 1, -".md".length);
    return { id, title: heading.replace(/^#\s*/, ""), body: lines.join("\n").trim(), url: null };
  });
}
