// Usage: npm run bench -- shopify-schema FILE, an introspection of the Admin API as JSON or gzipped JSON.
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import * as graphql from "graphql";
import { createOrders } from "../../server/orders/orders.ts";
import { OPERATIONS } from "../../server/sources/shopify/operations.ts";
import { ShopifySource } from "../../server/sources/shopify/shopify-source.ts";
import { startShopify } from "../stand-ins/shopify.ts";

const MAX_COST = 1000;

const file = process.argv[2];
if (!file) {
  console.error("Usage: npm run bench -- shopify-schema FILE");
  process.exit(2);
}
const bytes = readFileSync(file);
const introspection = JSON.parse(String(file.endsWith(".gz") ? gunzipSync(bytes) : bytes));
const schema = graphql.buildClientSchema(introspection.data ?? introspection);

/** An object costs 1, and a connection 2 and its nodes at their page size. */
function cost({ selectionSet }, size = 1): number {
  const costs = (selectionSet?.selections ?? []).map((field) => {
    const name = field.name?.value;
    if (!field.selectionSet || name === "pageInfo") return 0;
    const first = field.arguments?.find((argument) => argument.name.value === "first")?.value.value;
    if (first) return 2 + cost(field, Number(first));
    return name === "nodes" ? size * (1 + cost(field)) : Number(name !== undefined) + cost(field);
  });
  return costs.reduce((sum, one) => sum + one, 0);
}

/** Drives the real source through every operation, for the variables that it sends. */
async function recordCalls() {
  const shopify = await startShopify();
  const source = new ShopifySource(shopify.config, fetch);
  const email = "sample-a@example.com";
  const returns = [1, 2, 3, 4].map((id) => ({ id: String(id), status: "CANCELED", returnLineItems: { nodes: [] } }));
  const seeded = shopify.store.seed({ email, number: "1001", lines: 30, returns });
  seeded.fulfillments = [{ status: "SUCCESS", location: { id: "gid://shopify/Location/1" } }];
  shopify.state.scopes = [...shopify.state.scopes, "read_locations", "read_legal_policies", "read_content"];
  const [{ order }] = (await createOrders([source]).listForStaff(email)).found;
  await source.getOrder(order.id);
  const amount = { minor: 2500, currency: "USD" };
  const lines = [{ id: order.lines[0].id, quantity: 1 }];
  for (const [kind, region] of [
    ["return"],
    ["refund"],
    ["change_address", "NY"],
    ["change_address", "Ohio"],
    ["cancel"],
  ]) {
    seeded.displayFulfillmentStatus = kind === "return" ? "FULFILLED" : "UNFULFILLED";
    if (kind === "change_address") seeded.fulfillments = [];
    if (kind === "cancel") seeded.returns.length = 0;
    const address = { name: "A B", line1: "1 Road", line2: "", city: "X", postalCode: "1", region, country: "US" };
    await source.write(kind, {
      kind,
      order,
      lines,
      amount,
      shipping: amount,
      address,
      reason: "damaged",
      forReturn: "return",
      restock: true,
    } as never);
  }
  await source.findProducts({ query: "mug" });
  await source.findProducts({ id: "1" });
  await source.listPages();
  await source.check({ windowDays: 30 });
  shopify.close();
  return shopify.calls;
}

const calls = await recordCalls();
let valid = 0;
for (const [name, query] of Object.entries(OPERATIONS)) {
  const document = graphql.parse(query);
  const operation = graphql.getOperationAST(document);
  const sent = calls.filter((call) => call.query === query);
  const definitions = operation.variableDefinitions ?? [];
  const faults = [
    ...graphql.validate(schema, document),
    ...sent.flatMap(({ variables }) => graphql.getVariableValues(schema, definitions, variables).errors ?? []),
  ].map(({ message }) => message);
  const points = cost(operation) + (operation.operation === "mutation" ? 10 : 0);
  if (sent.length === 0) faults.push("It was never sent, so its variables are unchecked.");
  if (points > MAX_COST) faults.push(`It costs over ${MAX_COST} points.`);
  console.log([`${name}: ${faults.length > 0 ? "invalid" : "valid"}, about ${points} points`, ...faults].join("\n  "));
  if (faults.length === 0) valid += 1;
  else process.exitCode = 1;
}
console.log(`${valid} of ${Object.keys(OPERATIONS).length} operations are valid`);
