import { readRetailTasks } from "../../../server/cli/retail-files.ts";
import type { RetailData } from "../../../server/eval/retail/data.ts";
import { isOutOfReach, runRetailTask } from "../../../server/eval/retail/run.ts";
import { AnthropicModel } from "../../../server/model/anthropic/client.ts";
import { memoryStages } from "../../../server/runtime/node/stage.ts";
import { defaultPolicy } from "../../../server/shop/policy/default-policy.ts";
import { playCalls } from "../../eval/obedient.ts";
import { startMessagesApi } from "../../stand-ins/messages-api.ts";
import { Check } from "./check.ts";
import { ACCOUNT_TOOL, readTasks } from "./tasks.ts";

/** Plays each task through `handrail eval`'s harness: with its own answers, and with those on one order left out. */
export async function checkHarness(folder: string, data: RetailData): Promise<Check[]> {
  const api = await startMessagesApi();
  const model = new AnthropicModel(api, fetch);
  const policy = defaultPolicy(true);
  const setup = { policy, model, customerModel: policy.models.fallback, openStage: memoryStages(model, []) };
  const answers = readTasks(folder, data);
  const passes = new Check("A task passes when its own actions are played");
  const beyond = new Check("A task that needs a tool that Handrail lacks fails");
  const short = new Check("A task fails when its last order is left alone");
  for (const [index, task] of readRetailTasks(folder, data).entries()) {
    const { steps, accountMoves } = answers[index];
    const play = async (played: typeof steps): Promise<string[]> => {
      api.reset();
      playCalls(api, [
        ...played.map(({ tool, input, order }): [string, object] => [tool, { order_id: order.order_id, ...input }]),
        ...accountMoves.map(({ input }): [string, object] => [ACCOUNT_TOOL, input]),
      ]);
      return (await runRetailTask(task, "baseline", setup)).faults;
    };
    const faults = await play(steps);
    if (isOutOfReach(task)) beyond.record(task.name, faults.length > 0, true);
    else passes.record(task.name, faults, []);
    const last = steps.at(-1);
    if (!last || last.unaffordable) continue;
    short.record(task.name, (await play(steps.filter(({ order }) => order !== last.order))).length > 0, true);
  }
  await api.close();
  return [passes, beyond, short];
}
