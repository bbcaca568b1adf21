import { expect, it } from "vitest";
import { z } from "zod";
import { prefixOf } from "../../server/agent/specialist.ts";
import { readAdditions } from "../../server/library/additions.ts";
import { loadOutsideTools } from "../../server/tools/outside.ts";
import { findTool } from "../../server/tools/registry.ts";
import { samplePolicy } from "../rules/samples.ts";

it.each(["read_article", "report_unanswered"])("a shop's own %s takes the built-in one's place", async (name) => {
  const own = { name, description: "The shop's own.", input: z.object({}), run: () => null };
  const { tools } = readAdditions({ config: {}, tools: [own] }, { sources: [], mcp: [], actions: [] }, console);
  const policy = samplePolicy();
  const titles = { all: [{ id: "a", title: "Shipping" }], languages: [], edition: "1" };
  const offered = async (...names: string[]) => {
    const outside = await loadOutsideTools([tools], names);
    const prefix = prefixOf({ ...policy.specialists[0], tools: names }, policy, outside, titles);
    const shown = prefix.tools.filter((tool) => tool.name === name).map(({ description }) => description);
    expect(shown).toEqual([findTool(name, outside).description]);
    return { isOwn: shown[0] === own.description, hasTitles: prefix.articles !== "" };
  };
  expect(await offered("search_knowledge", name)).toEqual({ isOwn: true, hasTitles: name !== "read_article" });
  expect(await offered("search_knowledge")).toEqual({ isOwn: false, hasTitles: true });
});
