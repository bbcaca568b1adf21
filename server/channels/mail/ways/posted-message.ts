import { HttpError } from "../../../http/errors.ts";

const START_BYTES = 65_536;

/** What an editor or a script's quoting puts first. It would end the headers before they begin. */
const LEAD_IN = /^(?:\xef\xbb\xbf)?[\r\n]*/;
const JOINED_HEADERS = /^[\w-]+:.*(?:From|To|Subject|Date):/;

/** The message in a body of the raw route. Refuses one that would be acknowledged, and the mail inside it lost. */
export function postedMessage(body: Uint8Array, headers: Headers): Uint8Array {
  const start = Buffer.from(body.subarray(0, START_BYTES)).toString("latin1");
  const type = headers.get("content-type") ?? "";
  const isEncoded = (headers.get("content-encoding") ?? "identity").toLowerCase() !== "identity";
  if (body.length === 0 || isEncoded || /^(?:application\/json|multipart\/form-data)\b/i.test(type)) {
    throw refusal("not JSON, a form or compressed");
  }
  // curl sends a form's type unless it is told another, so that alone is no fault.
  if (!/[\r\n]/.test(start) && (JOINED_HEADERS.test(start) || /x-www-form-urlencoded/i.test(type))) {
    throw refusal("this one has no line breaks. With curl, use --data-binary @FILE");
  }
  return body.subarray(LEAD_IN.exec(start)?.[0].length);
}

function refusal(cause: string): HttpError {
  return new HttpError({
    code: "invalid_input",
    message: `The body must be one raw message, as message/rfc822: ${cause}.`,
  });
}
