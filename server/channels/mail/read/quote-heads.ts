// The lines that mail clients put above a quote. Their words are the clients' own fixed ones, not the customer's.

const LONGEST_HEAD = 400;
const ADDRESS = /[^\s<>@]@[\w-]+\.[\w-]/;
const TIME = /(?<!\d)\d\d?[:.：h]\d\d(?!\d)/;
const DAY = /(?<!\d)(?:19|20)\d\d(?!\d)|(?<!\d)\d\d?[/.-]\d\d?[/.-]\d\d(?!\d)/;
const WROTE =
  /(?<!\p{L})(?:wrote|writes|schrieb|a écrit|escribió|escreveu|ha scritto|schreef|geschreven|skrev|skrifaði|kirjoitti|napisał|pisze|napsal|írta|a scris|yazdı|έγραψε|(?:на)?писал|пишет|написав|пише|menulis|đã viết)|写道|寫道|書きました|のメール|のメッセージ|작성|كتب|כתב|เขียนว่า/iu;
const ENDS_HEAD = /(?:[:：]|-{3,})[\s*]*$/;

const FIELD = /^[\s*]*(\p{L}[\p{L}\p{M} .-]{0,24}?)[\s*]*[:：][\s*]*(.*)$/u;
const FROM =
  /^(?:from|von|de|da|van|från|fra|od|от|від|kimden|lähettäjä|feladó|από|差出人|送信者|发件人|寄件者|寄件人|보낸 ?사람|من|מאת)$/i;
const SENT =
  /^(?:sent|gesendet|envoyé|enviad[oa](?: el| em)?|inviato|verzonden|skickat|sendt|отправлено|送信日時|发送时间)$/i;
const SUBJECT =
  /^(?:subject|betreff|objet|asunto|assunto|oggetto|onderwerp|ämne|emne|temat|předmět|тема|konu|aihe|tárgy|θέμα|件名|主题|主旨|제목|الموضوع|נושא)$/i;
/** A rule, with or without a title such as "Original Message". */
const RULE = /^[\s*]*(?:[-_—=]{4,}|[-_—]{2,}[^-_—]{4,40}[-_—]{2,})[\s*]*$/;
const ORIGINAL =
  /^[\s*]*[-—_]{2,} ?(?:original (?:message|e?mail)|reply message|ursprüngliche nachricht|original-?nachricht|message d['’]origine|mensaje original|mensagem original|messaggio originale|oorspronkelijk bericht|原始邮件|元のメッセージ|исходное сообщение|الرسالة الأصلية) ?[-—_]{2,}[\s*]*$/i;
export const FORWARDED =
  /^[>\s*—_-]{0,20}(?:(?:begin )?forwarded (?:message|text)|(?:anfang der )?weitergeleiteten? nachricht|(?:début du )?message (?:transféré|réexpédié)|(?:inicio del )?mensaje reenviado|(?:início da )?mensagem (?:re)?encaminhada|転送されたメッセージ|转发的?邮件)[\s*:—_-]{0,20}$/i;
const TITLE = /[:：]\s*$|^\s*-{2,}[^-]+-{2,}/;
const MOST_FIELD_LINES = 10;

export interface QuoteHead {
  /** Its first line, and the line after its last. */
  start: number;
  end: number;
}

function isDated(text: string): boolean {
  return DAY.test(text) || TIME.test(text);
}

/** "On …, … wrote:" that ends just before the line `end`. Clients wrap it over as many as four lines. */
export function attributionBefore(lines: string[], end: number): QuoteHead | null {
  const last = lines[end - 1] ?? "";
  if (last.length > LONGEST_HEAD) return null;
  for (let start = end - 1; start >= Math.max(0, end - 4); start--) {
    const first = lines[start] ?? "";
    const text = lines.slice(start, end).join(" ");
    if (first.trim() === "" || text.length > LONGEST_HEAD) break;
    const hasAddress = ADDRESS.test(text);
    const isWhole =
      (ENDS_HEAD.test(text) && isDated(text) && (hasAddress || WROTE.test(text))) ||
      (/(?:>|> wrote)\s*$/.test(text) && hasAddress && DAY.test(text));
    // A line above joins in only if it could not be the customer's last.
    const begins =
      start === end - 1 || (DAY.test(first) && (TIME.test(first) || /<$/.test(first))) || /<\S+@/.test(first);
    if (isWhole && begins && !/^\s*[<>]|^\S+@\S+>/.test(first)) return { start, end };
  }
  const isShort = ENDS_HEAD.test(last) && WROTE.test(last) && (ADDRESS.test(last) || last.split(" ").length <= 4);
  return isShort ? { start: end - 1, end } : null;
}

/** A customer's own "On Monday I wrote:" has neither. */
export function hasTimeOrAddress(text: string): boolean {
  return TIME.test(text) || ADDRESS.test(text);
}

/** With no marks below it, only a whole attribution is told from a customer's "On Monday the courier wrote:". */
export function isWholeAttribution(text: string): boolean {
  return ADDRESS.test(text) && DAY.test(text) && TIME.test(text) && (WROTE.test(text) || />:\s*$/.test(text));
}

/** -1 when there is none close above. */
export function filledLineBefore(lines: string[], line: number): number {
  const offset = lines
    .slice(Math.max(0, line - 4), line)
    .reverse()
    .findIndex((each) => each.trim() !== "");
  return offset < 0 ? -1 : line - 1 - offset;
}

/**
 * Outlook's "From, Sent, To, Subject" that begins at `start`, with the rule above it. In a language that is not listed,
 * it is known by repeating `subject`. `byClient` says that nobody would have typed it so.
 */
export function headerBlockAt(
  lines: string[],
  start: number,
  subject: string,
): (QuoteHead & { byClient: boolean }) | null {
  if (ORIGINAL.test(lines[start]?.slice(0, LONGEST_HEAD) ?? "")) {
    return { start, end: fieldsAt(lines, start + 1).at(-1)?.end ?? start + 1, byClient: true };
  }
  const fields = fieldsAt(lines, start);
  const [first] = fields;
  if (!first || fields.length < 3) return null;
  const above = filledLineBefore(lines, start);
  const ruled = RULE.test(lines[above]?.slice(0, LONGEST_HEAD) ?? "");
  const from = fields.find(({ label }) => FROM.test(label));
  const isSent = fields.some(({ label, value }) => SENT.test(label) && TIME.test(value));
  const hasSubject = fields.some(({ label }) => SUBJECT.test(label));
  const isDatedBlock = fields.some(({ value }) => isDated(value));
  const isListed =
    from &&
    (from === first || ruled || SENT.test(first.label)) &&
    (hasSubject || isSent || (ADDRESS.test(from.value) && isDatedBlock));
  const echoes = subject !== "" && ADDRESS.test(first.value) && fields.some(({ value }) => value.endsWith(subject));
  if (!isListed && !(echoes && isDatedBlock)) return null;
  return { start: ruled ? above : start, end: fields.at(-1)?.end ?? start, byClient: ruled || (isSent && hasSubject) };
}

export function unmarked(line = ""): string {
  return line.slice(0, LONGEST_HEAD).replace(/^[> ]+/, "");
}

/**
 * Whether a forwarded mail begins at `start`. In a language that is not listed, it is known by a title above its fields.
 * Outlook puts one above a reply's quote too, so that counts only with `isRetitled`: under a subject with no "Re:".
 */
export function isForwarded(lines: string[], start: number, isRetitled: boolean): boolean {
  const titles = [start, filledLineBefore(lines, start)].map((line) => unmarked(lines[line]));
  if (titles.some((title) => FORWARDED.test(title))) return true;
  const below = lines.slice(start, start + MOST_FIELD_LINES + 2).map((line) => unmarked(line));
  const [top = ""] = below;
  // The parser frames the fields of an attached mail.
  if (/^-{20,}$/.test(top) && below[fieldsAt(below, 1).at(-1)?.end ?? 1] === top) return true;
  const hasTitle = isRetitled && titles.some((title) => TITLE.test(title) && !ORIGINAL.test(title));
  const blocks = hasTitle ? [0, 1, 2].map((line) => fieldsAt(below, line)) : [];
  return blocks.some((fields) => fields.length >= 3 && fields.some(({ value }) => ADDRESS.test(value)));
}

function fieldsAt(lines: string[], start: number): { label: string; value: string; end: number }[] {
  const fields = [];
  for (const [offset, line] of lines.slice(start, start + MOST_FIELD_LINES).entries()) {
    const [, label, value = ""] = FIELD.exec(line.slice(0, LONGEST_HEAD)) ?? [];
    if (label) fields.push({ label, value: value.trim(), end: start + offset + 1 });
    // A long list of recipients is wrapped.
    else if (offset === 0 || line.trim() === "") break;
  }
  return fields;
}
