import { expect, test } from "vitest";
import { DAY, MINUTE } from "../../support/clock.ts";
import { createStaffApp, ORIGIN, OWNER } from "./staff-app.ts";

test("the set-up link makes one owner, once", async () => {
  const { shop, stranger, client } = createStaffApp();
  const [old, token] = [shop.staff.issueLink(), shop.staff.issueLink()];
  const use = (body) => stranger("POST /v1/session/link", body);
  expect((await use({ token: old, ...OWNER })).status).toBe(401);
  expect(await use({ token })).toMatchObject({ status: 422, body: { error: { code: "setup_required" } } });
  expect((await use({ token, ...OWNER, password: "short" })).body.error.issues[0].path).toBe("password");
  expect((await client({ cookie: `handrail_session=${token}` })("GET /v1/session")).status).toBe(401);

  const both = await Promise.all([use({ token, ...OWNER }), use({ token, ...OWNER, email: "b@example.com" })]);
  expect(both.map(({ status }) => status).sort()).toEqual([200, 401]);
  expect(shop.staff.issueLink()).toBeNull();
});

test("each demo link signs the sample owner in once, within a day", async () => {
  const { shop, stranger, pass } = createStaffApp({ demo: true });
  const [token, use] = [shop.staff.issueLink(), (token) => stranger("POST /v1/session/link", { token })];
  expect((await use(token)).body.staff).toMatchObject({ name: "Sample Owner", role: "owner" });
  expect((await use(token)).status).toBe(401);
  expect((await stranger("POST /v1/session", { email: "owner@example.com", password: "" })).status).toBe(401);
  const late = shop.staff.issueLink();
  await pass(DAY);
  expect((await use(late)).status).toBe(401);
});

test("a password gives a guarded cookie that ends on sign-out or after 14 days", async () => {
  const { setUpOwner, client, pass } = createStaffApp({ publicUrl: "https://help.example.com" });
  const { owner } = await setUpOwner();
  const browser = client({ origin: "https://help.example.com" });
  const { cookie, headers } = await browser("POST /v1/session", { ...OWNER, email: " Owner@Example.com" });
  expect(headers.get("set-cookie")).toMatch(/HttpOnly; Secure; SameSite=Strict/);
  expect((await owner("DELETE /v1/session")).status).toBe(204);
  expect((await owner("GET /v1/session")).status).toBe(401);
  expect((await client({ cookie })("GET /v1/session")).body).toMatchObject({
    staff: { email: OWNER.email },
    demo: false,
  });
  await pass(14 * DAY);
  expect((await client({ cookie })("GET /v1/session")).status).toBe(401);
});

test("sign-in answers alike for any account, and is throttled even side by side", async () => {
  const { setUpOwner, stranger, pass } = createStaffApp();
  await setUpOwner();
  const signIn = (fields) => stranger("POST /v1/session", { ...OWNER, ...fields });
  const tries = await Promise.all(Array.from({ length: 12 }, () => signIn({ password: "wrong" })));
  expect(tries.filter(({ status }) => status === 401)).toHaveLength(10);
  expect((await signIn({ email: "nobody@example.com" })).body).toEqual(tries[0].body);
  const locked = await signIn();
  expect([locked.status, locked.headers.get("retry-after")]).toEqual([429, "900"]);
  await pass(15 * MINUTE);
  expect((await signIn()).status).toBe(200);
});

test("a cookie changes things only from the console's own origin", async () => {
  const { setUpOwner, client } = createStaffApp();
  const { cookie } = await setUpOwner();
  const claim = async (headers) => (await client({ cookie, ...headers })("POST /v1/tickets/none/claim")).status;
  for (const headers of [
    {},
    { origin: "null" },
    { origin: "http://localhost:81" },
    { "sec-fetch-site": "same-site" },
  ]) {
    expect(await claim(headers)).toBe(403);
  }
  for (const headers of [{ origin: ORIGIN }, { "sec-fetch-site": "same-origin" }])
    expect(await claim(headers)).toBe(404);
  expect((await client({ origin: "https://other.example.com" })("POST /v1/session", OWNER)).status).toBe(403);
});

test("passwords from many networks meet a ceiling, which spares a network that the member has used", async () => {
  const { setUpOwner, stranger, shop } = createStaffApp();
  await setUpOwner();
  expect((await stranger("POST /v1/session", OWNER)).status).toBe(200);
  const admitted = Array.from({ length: 60 }, (_, n) => shop.staff.hashToCheck(OWNER.email, `198.51.100.${n}`).ok);
  expect(admitted.indexOf(false)).toBe(49);
  expect((await stranger("POST /v1/session", OWNER)).status).toBe(200);
});
