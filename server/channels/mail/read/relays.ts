import { type MailHeaders, withoutTag } from "./headers.ts";

const LIST_HEADERS = ["list-id", "list-post", "mailing-list"];

/** A List-Id is its list's address with a dot for the at sign. */
function listName(list: string): string {
  return withoutTag(list).replace(/^<|>$/g, "").replace("@", ".");
}

/** What passes customers' mail on to Handrail: the shop's own addresses, and the lists and forwarders that it names. */
export class Relays {
  readonly #own: string[];
  readonly #lists: string[];
  /** The lists that this mail says it came through. */
  readonly #through: string[];

  constructor(headers: MailHeaders, own: string[], lists: string[]) {
    this.#own = own.map(withoutTag);
    this.#lists = lists.map(listName);
    this.#through = LIST_HEADERS.flatMap((name) => headers.all(name))
      .flatMap((value) => value.split(/mailto:|[\s<>,;?]+/i))
      .map(listName);
  }

  get cameThroughList(): boolean {
    return this.#through.some((name) => this.#lists.includes(name) || this.#own.map(listName).includes(name));
  }

  isOwn(address: string): boolean {
    return this.#own.includes(withoutTag(address));
  }

  isList(address: string): boolean {
    return this.#lists.includes(listName(address));
  }

  has(address: string): boolean {
    return (
      this.isOwn(address) || this.isList(address) || (this.#through.includes(listName(address)) && this.cameThroughList)
    );
  }
}
