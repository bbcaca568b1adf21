import { z } from "zod";
import {
  linkSchema,
  type Session,
  type StaffMember,
  sessionSchema,
  signInSchema,
  staffMemberSchema,
} from "../../../schema/staff-api.ts";
import type { SignedIn } from "../../shop/staff/staff.ts";
import { unwrap } from "../errors.ts";
import { type App, type HttpContext, route } from "../route.ts";
import type { Services } from "../services.ts";
import { clearSessionCookie, notCrossSite, sessionToken, setSessionCookie, staffGuard } from "./guard.ts";

export function addSessionRoutes(app: App, services: Services): void {
  const { shop, demo, guided } = services;
  const guard = notCrossSite(services);
  const reply = sessionSchema;
  const sessionOf = (staff: StaffMember): Session => ({ staff, demo: demo !== null, guided });
  const enter = (c: HttpContext, signedIn: SignedIn): Session => {
    setSessionCookie(c, services, signedIn);
    return sessionOf(signedIn.staff);
  };

  route(
    app,
    "GET /v1/session",
    { summary: "Who is signed in", guard: staffGuard(services, "agent"), reply },
    ({ caller }) => sessionOf(caller),
  );

  route(
    app,
    "POST /v1/session",
    { summary: "Sign in with a password", guard, body: signInSchema, reply },
    async ({ c, body }) => enter(c, unwrap(await shop.staff.signIn(body, c.env.ip))),
  );

  route(
    app,
    "POST /v1/session/link",
    { summary: "Use the one-time link", guard, body: linkSchema, reply },
    async ({ c, body }) => enter(c, unwrap(await shop.staff.useLink(body))),
  );

  route(
    app,
    "GET /v1/staff",
    {
      summary: "List the members who can be given a ticket",
      guard: staffGuard(services, "agent"),
      reply: z.object({ items: z.array(staffMemberSchema), next: z.null() }),
    },
    async () => ({ items: await shop.staff.members(), next: null }),
  );

  route(app, "DELETE /v1/session", { summary: "Sign out", guard, status: 204 }, async ({ c }) => {
    const token = sessionToken(c);
    if (token) await shop.staff.signOut(token);
    clearSessionCookie(c, services);
  });
}
