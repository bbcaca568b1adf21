import { expect, test } from "vitest";
import { networkOf } from "../../server/normalize/network.ts";

test.each([
  ["198.51.100.7", "198.51.100.7"],
  ["::ffff:198.51.100.7", "198.51.100.7"],
  ["0:0:0:0:0:FFFF:C633:6407", "198.51.100.7"],
  ["2001:db8:1:2:a:b:c:d", "2001:db8:1:2::/64"],
  ["2001:0DB8:0001:0002::9", "2001:db8:1:2::/64"],
  ["2001:db8::1:0:0:7", "2001:db8:0:0::/64"],
  ["2001::5:1:0:0:7", "2001:0:0:5::/64"],
  ["fe80::1%eth0", "fe80:0:0:0::/64"],
  ["::1", "0:0:0:0::/64"],
  ["", ""],
])("%j is on the network %j", (ip, network) => expect(networkOf(ip)).toBe(network));
