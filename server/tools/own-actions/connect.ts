import type { Config } from "../../../schema/config/config.ts";
import type { OwnAction } from "../../ports/own-action.ts";
import type { Fetch } from "../../ports/platform.ts";
import { httpTransport } from "./http.ts";
import { mcpTransport } from "./mcp.ts";
import { ownAction } from "./transport.ts";

/** The configuration's schema has checked that each has a `url` or a known server. */
export function connectActions({ actions, mcp: servers }: Pick<Config, "actions" | "mcp">, fetch: Fetch): OwnAction[] {
  return actions.map((action) => {
    const { url = "", mcp } = action;
    const config = servers.find(({ id }) => id === mcp?.server);
    return ownAction(
      action,
      mcp && config ? mcpTransport(action, mcp, { config, fetch }) : httpTransport(action, url, fetch),
    );
  });
}
