import type { VNode } from "preact";
import type { ModelStatus } from "../../../schema/api/model-status.ts";
import { useResource } from "../core/resource.ts";
import { Notice } from "../ui/states.tsx";

const REFRESH_MS = 15_000;

const REASONS: Record<NonNullable<ModelStatus["degraded"]>, string> = {
  outage: "The model is overloaded or not answering. It takes over again by itself once it recovers.",
  bad_key: "Anthropic refuses the API key. Check ANTHROPIC_API_KEY on the server.",
  workspace: "The API key needs a workspace that it may use. Set ANTHROPIC_WORKSPACE_ID on the server.",
  account: "Anthropic refuses this account's requests. Check the account in the Claude Console.",
  bad_request: "Anthropic refuses the requests as they are set up. Run handrail doctor to see which.",
  billing: "The Anthropic account is out of credit or at its spend limit. Check its billing.",
  unknown_model: "Anthropic does not know the models that the policy names. An admin can correct them there.",
  day_budget: "Today's model budget is spent. It starts again at midnight, or an admin can raise it in the policy.",
};

export function DegradedBanner(): VNode | null {
  // After a failure the banner keeps showing what the server last said.
  const status = useResource("/v1/model-status", { live: true, everyMs: REFRESH_MS }).data.value;
  if (!status) return null;
  const { degraded, cause, regionRefused, unconfiguredProxy, serverFault, mailFault } = status;
  const lastAnswer = cause && <p>On the last try, {cause}.</p>;
  return (
    <>
      {serverFault === "store_unwritable" && (
        <Notice tone="danger">
          <p>
            <strong>Handrail cannot store anything, so chats and payments are waiting.</strong> The server's disk may be
            full. Work resumes by itself once there is room.
          </p>
        </Notice>
      )}
      {serverFault === "work_stalled" && (
        <Notice tone="warning">
          <p>
            <strong>Some work keeps failing,</strong> so a customer may be waiting. The server's log has the cause.
          </p>
        </Notice>
      )}
      {mailFault && (
        <Notice tone="warning">
          <p>
            <strong>Some mail is not reaching the queue.</strong> {mailFault}
          </p>
        </Notice>
      )}
      {degraded && (
        <Notice tone="warning">
          <p>
            <strong>Customers are getting the guided menu.</strong> {REASONS[degraded]}
            {degraded !== "day_budget" && degraded !== "outage" && " This notice goes once the model answers a chat."}
          </p>
          {lastAnswer}
        </Notice>
      )}
      {regionRefused && !degraded && (
        <Notice tone="warning">
          <p>
            <strong>Some customers are getting the guided menu.</strong> Anthropic refuses calls from the place where
            their chats run. Host Handrail in a country that it serves, or set HANDRAIL_LOCATION_HINT on Cloudflare.
          </p>
          {lastAnswer}
        </Notice>
      )}
      {unconfiguredProxy && (
        <Notice tone="warning">
          <p>
            <strong>Requests are arriving through a proxy,</strong> so all visitors share one set of rate limits. Have
            the proxy send <code>X-Forwarded-For</code>. If it is on another machine, also set{" "}
            <code>trustProxy: true</code> in the server's configuration, or <code>false</code> if you run no proxy.
          </p>
        </Notice>
      )}
    </>
  );
}
