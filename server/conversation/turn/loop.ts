import type { Specialist } from "../../../schema/domain/policy.ts";
import type { Concern } from "../../../schema/stored/conversation-state.ts";
import { serverNotice } from "../../agent/markup.ts";
import { openCalls, prefixOf, specialistRequest } from "../../agent/specialist.ts";
import { failure, type Model, type ModelFailure, type ModelReply, type ModelRequest } from "../../model/model.ts";
import { loadOutsideTools } from "../../tools/outside.ts";
import { withToolSearch } from "../../tools/tool-search.ts";
import type { ChatContext } from "../chat-context.ts";
import { groundsFor, withdrawReply } from "../checks/grounding.ts";
import { showTrackedOrders } from "../context/read-ahead.ts";
import { appendMessage, appendText, readThread } from "../context/thread.ts";
import { ensureThread } from "../context/thread-renewal.ts";
import { handOver } from "../handoff/modes.ts";
import { withPhotos } from "../photos.ts";
import { endRun } from "./concerns.ts";
import { Draft } from "./draft.ts";
import { attemptModelCall } from "./model-calls.ts";
import { sayReply } from "./reply.ts";
import { runTools } from "./run-tools.ts";
import { currentTurn, type TurnStep, unlessAborted, updateTurn } from "./turn.ts";

// The stop_reason loop: ask the model, switch on why it stopped, run the tools, go again. It has no `while`. Each step
// is stored, and `advance()` takes the next until the run ends, so a restart goes on from the thread's last message.

/** One step of the loop: run the thread's open tool calls if it has any, and otherwise ask the model. */
export async function stepSpecialist(
  step: TurnStep,
  model: Model,
  specialist: Specialist,
  concern: Concern,
): Promise<void> {
  const { chat, policy } = step;
  const outside = withToolSearch(await unlessAborted(step.signal, loadOutsideTools(chat.tools, specialist.tools)));
  const prefix = prefixOf(specialist, policy, outside, chat.terms?.titles);
  const modelId = currentTurn(chat).onFallback ? policy.models.fallback : specialist.model;
  await ensureThread(step, concern, { model: modelId, fingerprint: prefix.fingerprint }, { specialist, outside });

  const thread = readThread(chat);
  if (openCalls(thread).length > 0) return runTools(step, specialist, thread, outside);

  const wasTruncated = currentTurn(chat).failures.includes("truncated");
  const messages = withPhotos(chat, thread);
  await askModel(
    step,
    model,
    specialist,
    specialistRequest(specialist, prefix, { model: modelId, messages, wasTruncated }),
  );
}

async function askModel(step: TurnStep, model: Model, specialist: Specialist, request: ModelRequest): Promise<void> {
  const { chat } = step;
  const draft = new Draft(step, groundsFor(step, specialist, request.messages));
  try {
    await attemptModelCall(step, {
      agent: specialist.id,
      model: request.model,
      call: () => draft.stream(model, request),
      accept: (reply) =>
        draft.ungrounded.length > 0 && !currentTurn(chat).withdrewReply
          ? withdrawReply(chat, draft.ungrounded)
          : acceptReply(chat, draft, reply),
    });
    draft.keep();
  } finally {
    draft.retract();
  }
}

function acceptReply(chat: ChatContext, draft: Draft, reply: ModelReply): ModelFailure | undefined {
  const wasAnswered = currentTurn(chat).answered;
  if (reply.stop !== "tools") showTrackedOrders(chat, draft.text);
  sayReply(chat, draft.messageId, draft.text, draft.ungrounded);
  if (reply.stop === "tools") updateTurn(chat, { answered: wasAnswered });
  // A reply of nothing but thinking would be an empty message when sent back.
  if (reply.text !== "" || reply.stop === "tools") appendMessage(chat, { role: "assistant", content: reply.content });

  switch (reply.stop) {
    case "tools":
      // The next step finds the calls open.
      return;
    case "paused":
      appendText(chat, serverNotice("continue", "Your reply was paused. Go on from where it stopped."));
      return;
    case "end": {
      const { answered, returnedHandoff } = currentTurn(chat);
      if (returnedHandoff) handOver(chat, returnedHandoff);
      if (answered || returnedHandoff) endRun(chat);
      else return failure("empty", "the model's reply was empty");
    }
  }
}
