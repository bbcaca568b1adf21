// Plays both sides of a retail task from a list of calls. It checks the harness, and is no model's score.
import { call, type MessagesApi, text, textOf } from "../stand-ins/messages-api.ts";

/** The customer asks for each call in turn, and taps `answer` on its card. The agent makes the call that it is asked for. */
export function playCalls(api: MessagesApi, calls: [tool: string, input: object][], answer = "confirm"): void {
  const moves = [["say", "Hello"], ["verify"], ...calls.flatMap((_, index) => [["say", `Step ${index}`], [answer]])];
  const waiting = [call("get_customer")];
  api.respond = ({ output_config, messages }) => {
    if (!output_config?.format) return waiting.shift() ?? text("Anything else?");
    const said = textOf(messages[0].content).match(/^You: Step/gm)?.length ?? 0;
    const [action = "leave", words = ""] = moves.shift() ?? [];
    if (words.startsWith("Step")) waiting.push(call(...calls[said]));
    return text(JSON.stringify({ action, text: words }));
  };
}
