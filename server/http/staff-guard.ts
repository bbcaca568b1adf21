import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import type { CookieOptions } from "hono/utils/cookie";
import { hasRole, type Role, type StaffMember } from "../../schema/api/staff.ts";
import { consoleBase } from "../../schema/config/console-address.ts";
import type { SignedIn } from "../shop/staff/staff.ts";
import { isConsoleHost, requireConsoleHost } from "./console-host.ts";
import { HttpError } from "./errors.ts";
import { refusalFor } from "./grants.ts";
import { requireWritableStore } from "./health.ts";
import { bearerToken, type Guard, type HttpContext } from "./route.ts";
import type { ShopServices } from "./services.ts";

const COOKIE = "handrail_session";

/**
 * Lets in staff with at least this role, by bearer token or by cookie. While the store refuses writes, it lets in no
 * change but a DELETE or one that `freesRoom`.
 */
export function staffGuard(services: ShopServices, role: Role, { freesRoom = false } = {}): Guard<StaffMember> {
  return {
    schemes: ["staffToken", "staffCookie"],
    role,
    check(c, line) {
      const staff = identify(c, services, line);
      if (!staff) throw new HttpError({ code: "unauthorized", message: "Sign in, or send a valid staff token" });
      if (!hasRole(staff.role, role))
        throw new HttpError({ code: "forbidden", message: `This needs the ${role} role` });
      if (!freesRoom && !["GET", "HEAD", "DELETE"].includes(c.req.method)) requireWritableStore(services);
      return staff;
    },
  };
}

/** For the routes that make a credential, so that a leaked token cannot make one that outlasts it. */
export function cookieGuard(services: ShopServices): Guard<StaffMember & { email: string }> {
  const anyMember = staffGuard(services, "agent");
  return {
    ...anyMember,
    schemes: ["staffCookie"],
    async check(c, line) {
      const { email, ...staff } = await anyMember.check(c, line);
      if (email !== null && !bearerToken(c)) return { ...staff, email };
      throw new HttpError({ code: "forbidden", message: "This needs a sign-in to the console, not a token" });
    },
  };
}

/** For the routes that sign in and out. A script may call them, but another site's page may not. */
export function notCrossSite(services: ShopServices): Guard<void> {
  return {
    schemes: [],
    check(c) {
      requireConsoleHost(c, services.config, "forbidden");
      if (c.req.header("origin") !== undefined) requireSameOrigin(c, services);
    },
  };
}

export function sessionToken(c: HttpContext): string | undefined {
  return getCookie(c, COOKIE);
}

export function setSessionCookie(c: HttpContext, services: ShopServices, { token, lifetimeSeconds }: SignedIn): void {
  setCookie(c, COOKIE, token, { ...cookieOptions(c, services), maxAge: lifetimeSeconds });
}

export function clearSessionCookie(c: HttpContext, services: ShopServices): void {
  deleteCookie(c, COOKIE, cookieOptions(c, services));
}

function identify(c: HttpContext, services: ShopServices, line: string): StaffMember | null {
  const bearer = bearerToken(c);
  if (bearer) {
    const holder = services.shop.apiTokens.identify(bearer);
    const message = holder?.grants && refusalFor(holder.grants, line);
    if (!message) return holder?.staff ?? null;
    if (!c.env.byMcp) services.shop.audit.record(holder.staff, "token.refused", line);
    throw new HttpError({ code: "forbidden", message });
  }
  const token = isConsoleHost(c, services.config) && sessionToken(c);
  const staff = token ? services.shop.staff.bySession(token) : null;
  if (staff && !["GET", "HEAD"].includes(c.req.method)) requireSameOrigin(c, services);
  return staff;
}

/** SameSite is not enough: the shop's own site is usually a sibling of Handrail's host, and so the same site. */
function requireSameOrigin(c: HttpContext, { config }: ShopServices): void {
  const site = c.req.header("sec-fetch-site");
  const own = [c.req.url, consoleBase(config)].flatMap((url) => (url ? new URL(url).origin : []));
  if (site === undefined ? own.includes(c.req.header("origin") ?? "") : site === "same-origin") return;
  throw new HttpError({
    code: "forbidden",
    message: "A request that uses the sign-in cookie must come from the console's own origin",
  });
}

function cookieOptions(c: HttpContext, { config }: ShopServices): CookieOptions {
  // Behind a proxy that ends TLS, the request's own address is plain HTTP.
  const page = c.req.header("origin") ?? consoleBase(config);
  const secure = [c.req.url, page].some((url) => url?.startsWith("https:"));
  return { path: `${c.env.prefix ?? ""}/v1`, httpOnly: true, sameSite: "Strict", secure };
}
