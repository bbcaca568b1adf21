import type { Handrail } from "./handrail.ts";
import { httpClient, succeeded } from "./http.ts";

export const PASSWORD = "a long sample password";

export function tokenIn(text: string) {
  return text.match(/\/console\/link#(\S+)/)[1];
}

/** Signs in at `path`, and returns a client that sends the cookie as the console would. */
export async function enter({ url }: Handrail, path: string, body: object) {
  const response = await fetch(url + path, { method: "POST", body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`${response.status} ${await response.text()}`);
  const headers = { cookie: response.headers.get("set-cookie").split(";")[0], origin: url };
  const { staff } = await response.json();
  return { ...staff, ...caller(url, headers), headers };
}

export function caller(url: string, headers: Record<string, string>) {
  return {
    ...httpClient(url, headers),
    async patch(path: string, body: object) {
      const response = await fetch(url + path, { method: "PATCH", headers, body: JSON.stringify(body) });
      return { status: response.status, body: await response.json() };
    },
  };
}

/** Invites a member with the admin token, and accepts. */
export async function join(handrail: Handrail, role: string, fields: object = {}) {
  const invitation = { name: `Sample ${role}`, email: `${crypto.randomUUID()}@example.com`, role, ...fields };
  const { link } = await succeeded(handrail.staff.post("/v1/team", invitation));
  return enter(handrail, "/v1/session/link", { token: tokenIn(link), password: PASSWORD });
}
