import { z } from "zod";
import { buttons, offerRetry, showMenu } from "../menu.ts";
import type { Flow } from "./flow.ts";

const MAX_QUERY_LENGTH = 500;
const searchSchema = z.object({ articles: z.array(z.object({ title: z.string(), excerpt: z.string() })) });

export const question: Flow = {
  tool: "search_knowledge",
  async run(turn, task) {
    if (task.question === undefined) {
      task.waitingFor = "question";
      return turn.say("guided.question.ask", {}, buttons(turn, ["menu"]));
    }
    const run = await turn.call("search_knowledge", { query: task.question.trim().slice(0, MAX_QUERY_LENGTH) });
    if (run.isError) return offerRetry(turn, run);
    const [best] = searchSchema.parse(run.output).articles;
    if (best) return showMenu(turn, "guided.question.found", best);
    turn.task = { flow: "question", waitingFor: "question" };
    turn.say("guided.question.noMatch", {}, buttons(turn, ["person", "menu"]));
  },
};
