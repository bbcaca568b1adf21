import type { Model, ModelCall, ModelReply, ModelRequest } from "../../model/model.ts";
import { carriedReply } from "../../tools/loop-inputs.ts";
import { FigureFilter, type Supports, ungroundedFigures } from "../checks/figure-filter.ts";
import type { Figure } from "../checks/figures/figures.ts";
import { SourceTagFilter, withoutSourceTags } from "../checks/source-tags.ts";
import type { TurnStep } from "./turn.ts";

/** A reply as the customer watches it being written. No ungrounded figure is shown, even for a moment. */
export class Draft {
  readonly messageId = crypto.randomUUID();
  /** Of the whole reply, once it has come. */
  ungrounded: Figure[] = [];
  /** The text to store. Where a call carries the answer, text before it would only say that twice. */
  text = "";

  constructor(
    private readonly step: TurnStep,
    private readonly grounds: Supports,
  ) {}

  async stream(model: Model, request: ModelRequest): Promise<ModelCall> {
    const filter = new FigureFilter(this.grounds);
    const tags = new SourceTagFilter();
    const call = await model.stream(request, this.step.signal, (delta) => this.#show(filter.push(tags.push(delta))));
    if (call.result.type === "reply") this.#read(call.result);
    // Withdrawn now, so that it does not stand through the wait before a retry.
    if (call.result.type === "failure" || this.ungrounded.length > 0 || this.text === "") this.retract();
    else this.#show(filter.held);
    return call;
  }

  /** Only after the commit, as a reply that was not stored must be retracted. */
  keep(): void {
    this.step.chat.draft = null;
  }

  /** Does nothing after `keep`. */
  retract(): void {
    const { chat } = this.step;
    if (chat.draft) chat.publish({ type: "retracted", messageId: this.messageId });
    chat.draft = null;
  }

  #read({ text, content }: ModelReply): void {
    const carried = content.flatMap((block) => (block.type === "tool_use" && carriedReply(block)) || []);
    this.text = carried.length > 0 ? "" : text;
    this.ungrounded = [this.text, ...carried].flatMap((words) =>
      ungroundedFigures(withoutSourceTags(words), this.grounds),
    );
  }

  #show(text: string): void {
    const { chat, signal } = this.step;
    if (signal.aborted || text === "" || (!chat.draft && text.trim() === "")) return;
    chat.draft = { messageId: this.messageId, text: (chat.draft?.text ?? "") + text };
    chat.publish({ type: "delta", messageId: this.messageId, text });
  }
}
