const MAPPED_IPV4 = /^\[::ffff:(\w+):(\w+)\]$/;

/** What limits count as one visitor: an IPv4 address, or the /64 in which an IPv6 host can pick any address. */
export function networkOf(ip: string): string {
  const url = `http://[${ip.replace(/%.*/, "")}]`;
  if (!URL.canParse(url)) return ip;
  const { hostname } = new URL(url);
  const mapped = MAPPED_IPV4.exec(hostname)?.slice(1);
  if (mapped) {
    const halves = mapped.map((half) => Number.parseInt(half, 16));
    return halves.flatMap((half) => [half >> 8, half & 255]).join(".");
  }
  const [head = [], tail = []] = hostname.split("::").map((side) => side.match(/\w+/g) ?? []);
  const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill("0"), ...tail];
  return `${groups.slice(0, 4).join(":")}::/64`;
}
