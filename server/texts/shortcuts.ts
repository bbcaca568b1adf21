import type { languages } from "./say.ts";

/**
 * Words by which code can spare a customer a wait. Each is the source of a pattern, in lower case and without
 * apostrophes. Whatever they miss is left to a model or to a text's form, so no language needs them.
 */
interface Shortcuts {
  /** A whole clause that asks for a person, so that "I don't need a person" never does. */
  personRequest: string;
  /** A whole message that does. */
  personAlone: string;
  /** What may stand around such a request, and adds nothing. */
  courtesy: string;
  /** Joins two clauses. */
  conjunction: string;
  /** Makes a request conditional, reported or withdrawn. */
  condition: string;
  /** What a verification code is called. */
  code: string;
  /** What people type around one. */
  aroundCode: string;
  /** Stands before an order's number. */
  orderLabel: string;
  /** Stands before a tracking number. */
  trackingLabel: string;
}

const STAFF =
  "(?:(?:an?|the|your) )?(?:(?:real|live|actual|human) )*(?:human(?: being)?|person|agent|representative|operator|manager|supervisor|member of staff)";
const ANYONE = `(?:${STAFF}|someone|somebody)`;
const WISH = "(?:i (?:just |really )?(?:want|need|demand|would like)|id like)";
const LEAVE = `(?:${WISH} to|id rather|i would rather|(?:can|could|may) i|let me)(?: please| just)?`;
const ASKING = "(?:(?:can|could|will|would) you (?:please )?)?";

const MITARBEITER = "(?:(?:einem|einer) (?:echten )?(?:menschen|person|mitarbeiter(?:in)?)|jemandem)";
const TANTOSHA = "(?:人間|人|担当者|担当の方|オペレーター?|スタッフ)";

const SHORTCUTS: Record<keyof typeof languages, Shortcuts> = {
  en: {
    personRequest: [
      `(?:${LEAVE} )?(?:talk|speak|chat) (?:to|with) ${ANYONE}(?: about (?:this|it|that))?`,
      `(?:${WISH}|(?:can|could) i (?:get|have)|${ASKING}(?:get|give) me) ${STAFF}`,
      `${ASKING}(?:connect me|transfer me|put me through|pass me) (?:to|with) ${ANYONE}`,
    ].join("|"),
    personAlone: "real person|(?:human|live) agent|human|representative",
    courtesy: "please|pls|just|now|right now|hi|hello|ok|okay|no|actually|instead|thanks|thank you|asap",
    conjunction: "and|but|so",
    condition: "if|unless|otherwise|or|before|when|later|said|says|never ?mind",
    code: "code",
    aroundCode: "my|the|a|verification|is|its|it|heres|here|you|go|ok|okay|sure|thanks|got",
    orderLabel: "order(?: number)?",
    trackingLabel: "tracking(?: (?:number|no\\.?|code|id))?(?: is)?",
  },
  de: {
    personRequest: [
      `(?:(?:ich (?:möchte|will|muss)|kann ich) (?:bitte |jetzt |gerne? |lieber )*)?mit ${MITARBEITER} (?:sprechen|reden)`,
      `verbinden sie mich (?:bitte )?mit ${MITARBEITER}`,
      "ich (?:möchte|will|brauche) einen (?:echten )?(?:menschen|mitarbeiter)",
    ].join("|"),
    personAlone: "mitarbeiter|echter mensch",
    courtesy: "bitte|hallo|danke|jetzt|sofort|nein",
    conjunction: "und|aber",
    condition: "wenn|falls|sonst|oder|bevor|später|sagte",
    code: "(?:bestätigungs)?code",
    aroundCode: "mein|der|ist|lautet|hier|er|bitte|danke",
    orderLabel: "bestellung|bestellnummer",
    trackingLabel: "sendungsnummer(?: ist| lautet)?",
  },
  es: {
    personRequest: "(?:(?:quiero|necesito|puedo|quisiera) )?hablar con (?:una persona(?: real)?|un humano|un agente)",
    personAlone: "persona real|agente humano",
    courtesy: "por favor|hola|gracias|ahora",
    conjunction: "y|pero",
    condition: "si|cuando|antes|luego|dijo",
    code: "c[oó]digo",
    aroundCode: "mi|el|es|de|verificación|aquí|está|gracias",
    orderLabel: "pedido",
    trackingLabel: "seguimiento(?: es)?",
  },
  fr: {
    personRequest:
      "(?:(?:je (?:veux|voudrais|souhaite)|jaimerais|puis je) )?parler à (?:un conseiller|un humain|une (?:vraie )?personne)",
    personAlone: "un conseiller|un humain",
    courtesy: "sil vous plaît|svp|bonjour|merci|maintenant",
    conjunction: "et|mais",
    condition: "si|sinon|ou|quand|avant|plus tard",
    code: "code",
    aroundCode: "mon|le|est|cest|voici|de|vérification|merci",
    orderLabel: "commande",
    trackingLabel: "numéro de suivi(?: est)?",
  },
  pt: {
    personRequest: "(?:(?:eu )?(?:quero|preciso|posso|gostaria de) )?falar com (?:uma pessoa|um humano|um atendente)",
    personAlone: "atendente(?: humano)?",
    courtesy: "por favor|olá|oi|obrigad[oa]|agora",
    conjunction: "e|mas",
    condition: "se|senão|ou|quando|antes|depois|disse",
    code: "c[oó]digo",
    aroundCode: "meu|o|é|de|verificação|aqui|está|obrigad[oa]",
    orderLabel: "pedido",
    trackingLabel: "rastreio(?: é)?|rastreamento(?: é)?",
  },
  ja: {
    personRequest: `${TANTOSHA}(?:と(?:話したい|話がしたい)(?:です)?|と話(?:せますか|させてください)|に(?:代わって|かわって|つないで|繋いで)(?:ください)?|をお願いします)`,
    personAlone: "オペレーター|担当者",
    courtesy: "すみません|こんにちは|お願いします|今すぐ",
    conjunction: "そして",
    condition: "もし|なら|たら|場合|ければ|後で",
    code: "(?:確認|認証)?コード",
    aroundCode: "は|です|これ",
    orderLabel: "注文(?:番号)?",
    trackingLabel: "追跡番号は?",
  },
  zh: {
    personRequest: "(?:我要|我想|帮我)?(?:转|转接|找)(?:人工|真人)(?:客服)?",
    personAlone: "人工(?:客服)?",
    courtesy: "请|你好|您好|谢谢",
    conjunction: "而且|但是",
    condition: "如果|否则|或者|不然|以后",
    code: "验证码",
    aroundCode: "我的|是",
    orderLabel: "订单号?",
    trackingLabel: "(?:快递|运|物流)单号是?",
  },
  ar: {
    personRequest: "(?:أريد|اريد) (?:التحدث|التكلم|أن أتحدث) (?:مع|إلى) (?:موظف|إنسان|شخص حقيقي)",
    personAlone: "موظف",
    courtesy: "من فضلك|لو سمحت|مرحبا|شكرا",
    conjunction: "لكن",
    condition: "إذا|وإلا|أو|لاحقا",
    code: "(?:ال)?رمز",
    aroundCode: "هو|التحقق|هذا",
    orderLabel: "الطلب|طلب",
    trackingLabel: "رقم التتبع(?: هو)?",
  },
};

/** One group of every language's words, since a customer may write in another than the chat's. */
export function shortcut(name: keyof Shortcuts): string {
  const sources = Object.values(SHORTCUTS).map((words) => words[name]);
  return `(?:${sources.join("|")})`;
}

export function shortcutsByLanguage(): Shortcuts[] {
  return Object.values(SHORTCUTS);
}

const SPACED_LETTER = String.raw`[\p{sc=Latin}\p{sc=Arabic}]`;

/** Finds whole words, or in Japanese and Chinese any occurrence. */
export function wordPattern(source: string, flags = ""): RegExp {
  const edge = `(?:(?<!${SPACED_LETTER})|(?!${SPACED_LETTER}))`;
  return new RegExp(`${edge}(?:${source})${edge}`, `iu${flags}`);
}
