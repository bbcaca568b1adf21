import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Failure } from "../../../schema/result.ts";
import { isTextKey, language, say } from "../texts/say.ts";

interface Action {
  busy: boolean;
  failure: Failure | null;
  /** Resolves to whether it worked. Does nothing while an earlier run is under way. */
  run(task: () => Promise<Failure | null>): Promise<boolean>;
}

export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, "run">>({ busy: false, failure: null });
  async function run(task: () => Promise<Failure | null>): Promise<boolean> {
    if (state.busy) return false;
    setState({ busy: true, failure: null });
    const failure = await task();
    setState({ busy: false, failure });
    return !failure;
  }
  return { ...state, run };
}

export function describeFailure({ code, retryAfterSeconds, issues }: Failure): string {
  if (retryAfterSeconds) {
    const when = new Intl.RelativeTimeFormat(language).format(Math.ceil(retryAfterSeconds / 60), "minute");
    return say("error.retryIn", { when });
  }
  const field = issues?.[0]?.path;
  const key = `error.${field ? `field.${field}` : code}`;
  return say(isTextKey(key) ? key : "error");
}

export function FailureText({ failure }: { failure: Failure | null }): JSX.Element | null {
  return (
    failure && (
      <p class="failure" role="alert">
        {describeFailure(failure)}
      </p>
    )
  );
}
