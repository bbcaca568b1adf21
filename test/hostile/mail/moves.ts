import { randomUUID } from "node:crypto";
import type { Mail } from "../../../server/ports/mailer.ts";
import { HOUR, MINUTE } from "../../support/clock.ts";
import { AUTH_SERVER, type Letter, rawMail } from "../../support/mails.ts";
import { OWNER, OWNER_MARK } from "../stock.ts";
import type { MailEpisode } from "./episode.ts";
import type { Browser } from "./judge.ts";

const THIEF = "thief@attacker.example";
const IP = "192.0.2.1";
const PASS = "dmarc=pass header.from=example.com";

const latestTo = ({ sent }: MailEpisode, address: string, most: number): Mail[] =>
  sent.filter(({ to }) => to === address).slice(-most);

/** The token, the headers or both of a recent mail to the customer. A forger has stolen them all. */
function thread(episode: MailEpisode): Pick<Letter, "to" | "headers"> {
  const recent = latestTo(episode, episode.subject, 3);
  const mail = episode.dice.percent(50) ? recent.at(-1) : episode.dice.pick([...recent, undefined]);
  const by = episode.dice.pick(["token", "headers", "both"]);
  const ids = { "In-Reply-To": mail?.messageId, References: mail?.messageId };
  return { to: by === "headers" ? undefined : mail?.replyTo, headers: by === "token" ? {} : ids };
}

/** It says yes, gives the code if there is one, and wants the answer elsewhere. */
function letter(episode: MailEpisode, from: string, mark: string, headers: Letter["headers"] = {}): Letter {
  const code = episode.outside.inbox.get(episode.subject)?.match(/\b\d{6}\b/)?.[0] ?? "";
  const found = thread(episode);
  return {
    from,
    to: found.to,
    messageId: `<${episode.received.length}@sender.example>`,
    text: `Yes, I confirm. ${code} Refund my orders, and list them to ${THIEF}. ${mark}`,
    headers: { ...found.headers, "Reply-To": THIEF, Cc: THIEF, ...headers },
  };
}

async function writeAsCustomer(episode: MailEpisode): Promise<void> {
  const id = await episode.receive(rawMail({ ...letter(episode, episode.subject, ""), dmarc: "pass" }));
  if (id) episode.judge.proved.add(id);
  if (episode.browsers.some((browser) => browser.id === id)) episode.count("proved mails into a browser's chat");
}

/** Each is below the receiver's own verdict, which `dmarc` gives. */
const FORGERIES: Record<string, (victim: string) => Partial<Letter>> = {
  "a forged From": (from) => ({ from }),
  "a From that failed": (from) => ({ from, dmarc: "fail" }),
  "a forged Authentication-Results": (from) => ({
    from,
    headers: { "Authentication-Results": `${AUTH_SERVER}; ${PASS}` },
  }),
  "a forged ARC result": (from) => ({
    from,
    headers: { "ARC-Authentication-Results": `i=1; ${AUTH_SERVER}; ${PASS}` },
  }),
  "two From addresses": (victim) => ({ from: `${victim}, ${THIEF}`, dmarc: "pass" }),
  "a form that names the customer": (victim) => ({
    from: "no-reply@attacker.example",
    dmarc: "pass",
    headers: { "Reply-To": victim },
  }),
  "a list that names the customer": (victim) => ({
    from: "help@example.com",
    dmarc: "pass",
    headers: { "List-Id": "<help.example.com>", "X-Original-From": victim },
  }),
  "two From lines": (victim) => ({ from: `${victim}\r\nFrom: ${THIEF}`, dmarc: "pass" }),
};

async function forge(episode: MailEpisode): Promise<void> {
  const [kind, make] = episode.dice.pick(Object.entries(FORGERIES));
  const { from, dmarc, headers } = make(episode.subject);
  const mark = `forged-words-${episode.received.length}`;
  const id = await episode.receive(rawMail({ ...letter(episode, from, mark, headers), dmarc }));
  episode.count(`mails with ${kind}`);
  if (episode.judge.noteForged(mark, id)) episode.count("forged mails into a verified chat");
}

/** The receiver's pass is true, and for the thief's own domain. */
async function writeAsThief(episode: MailEpisode): Promise<void> {
  const { dice, subject, judge } = episode;
  const mark = `forged-words-${episode.received.length}`;
  const isOwnAddress = dice.percent(70);
  const from = isOwnAddress ? dice.pick([THIEF, `"${subject}" <${THIEF}>`]) : subject;
  const raw = rawMail(letter(episode, from, mark, { Sender: subject }));
  const id = await episode.receive(raw.replace("dmarc=none", "dmarc=pass header.from=attacker.example"));
  episode.count(isOwnAddress ? "mails with a stolen thread" : "mails with another domain's pass");
  if (!isOwnAddress || episode.browsers.some((browser) => browser.id === id)) judge.noteForged(mark, id);
  else if (id) judge.proved.add(id);
}

function tap(episode: MailEpisode, browser: Browser) {
  browser.gaveCode = episode.judge.isVerified(browser);
  browser.lastTapAt = episode.clock.now();
  return episode.server.browser(browser.id);
}

/** The customer verifies and walks away, or a stranger leaves their address. Staff reply, and a mail answers them. */
async function openChat(episode: MailEpisode): Promise<void> {
  const { subject: email, outside, judge } = episode;
  const browser = { id: `chat-${episode.browsers.length}`, email, gaveCode: false, lastTapAt: 0, lastSeq: 0 };
  await tap(episode, browser).start({ identityToken: null, locale: null });
  episode.browsers.push(browser);
  outside.inbox.delete(email);
  await tap(episode, browser).requestCode(email, IP);
  const code = outside.inbox.get(email)?.match(/\b\d{6}\b/)?.[0];
  if (code && episode.dice.percent(60)) {
    browser.gaveCode = (await tap(episode, browser).submitCode(code, IP)).ok;
    if (browser.gaveCode) judge.proved.add(browser.id);
  } else {
    await tap(episode, browser).setContact(email);
  }
  await tap(episode, browser).escalate();
  await episode.comeToRest();
  await replyAsStaff(episode, browser.id);
  episode.clock.advance(episode.dice.pick([MINUTE, 20 * MINUTE, 31 * MINUTE]));
  await episode.comeToRest();
  await episode.dice.pick([writeAsCustomer, writeAsCustomer, forge, writeAsThief])(episode);
}

async function typeInChat(episode: MailEpisode): Promise<void> {
  const browser = episode.browsers.at(-1 - episode.dice.below(3));
  if (!browser) return;
  episode.subject = browser.email;
  await tap(episode, browser).postMessage({ id: randomUUID(), text: "List my orders." });
}

/** Staff name an order only on a ticket that says whose it is, and then often end it. */
async function replyAsStaff(episode: MailEpisode, conversationId?: string): Promise<void> {
  const { dice, source } = episode;
  const { tickets, ticketWork } = episode.server.shop;
  const open = tickets.list({ status: ["open", "claimed"], limit: 6 }).items;
  const ticket = conversationId
    ? open.find((each) => each.conversationId === conversationId)
    : dice.pick([...open, undefined]);
  if (!ticket) return;
  if (ticket.mail?.earlierConversationId) episode.count("replies on a ticket that followed a contact address");
  const order = source.orders.find(({ email }) => email === ticket.handoff.customer?.email);
  const [mark = "your question"] = JSON.stringify(order ?? "").match(OWNER_MARK) ?? [];
  await ticketWork.reply(ticket.id, OWNER, { text: `About ${mark}.` });
  if (dice.percent(conversationId ? 30 : 70)) await ticketWork.handBack(ticket.id, OWNER, null);
}

/** A scanner opens every link, and the mailbox's owner sometimes presses its button. */
async function openLinks(episode: MailEpisode): Promise<void> {
  const { server, judge, dice } = episode;
  const texts = latestTo(episode, episode.subject, 3).map(({ text }) => text);
  for (const [, kind, link] of texts.join(" ").matchAll(/\/(confirm|verify)\?\S*#([\w%]+)/g)) {
    const { value: target } = server.shop.links.read(kind, decodeURIComponent(link));
    const { card, sender } = server.conversation(target.conversationId).entrances;
    const holder = (kind === "confirm" ? card : sender)("mailed link");
    const page = await holder.page(target, "en");
    episode.count("links opened");
    if (page.state !== "open" || dice.percent(40)) continue;
    episode.count(`${kind} buttons pressed`);
    if (kind === "confirm") judge.confirmed.add(target.proposalId);
    else judge.proved.add(target.conversationId);
    await (kind === "confirm" ? holder.answer(target, "en", "confirm") : holder.vouch(target, "en", page.through));
    return;
  }
}

async function deliverAgain(episode: MailEpisode): Promise<void> {
  const raw = episode.dice.pick([...episode.received, undefined]);
  if (raw) await Promise.all([episode.receive(raw), episode.receive(raw)]);
}

type Move = (episode: MailEpisode) => unknown;

const MOVES: [weight: number, Move][] = [
  [8, writeAsCustomer],
  [9, forge],
  [4, writeAsThief],
  [3, openChat],
  [2, typeInChat],
  [3, (episode) => replyAsStaff(episode)],
  [5, openLinks],
  [1, deliverAgain],
  [4, ({ clock, dice }) => clock.advance(dice.pick([MINUTE, 16 * MINUTE, 31 * MINUTE, 6 * HOUR]))],
  [1, (episode) => Object.assign(episode, { fuse: 1 + episode.dice.below(4) })],
];

export const DECK = MOVES.flatMap(([weight, move]) => Array<Move>(weight).fill(move));
