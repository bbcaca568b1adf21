import type { ToolName } from "../../../schema/domain/tool-names.ts";
import type { GuidedTask } from "../../../schema/stored/guided-state.ts";
import type { GuidedTurn } from "../guided-turn.ts";

export interface Flow {
  /** Text that is classed under a specialist with this tool can start the flow. Null: none can. */
  tool: ToolName | null;
  /** Tells it from that specialist's other flows. Absent: it takes whatever they do not. */
  cue?: RegExp;
  /** Runs from the top on every reply, and stops at the first step that has to ask. */
  run(turn: GuidedTurn, task: GuidedTask): Promise<void>;
}
