import type { RemoteShop, Shop } from "../shop/shop.ts";

type Methods = Record<string, (...args: unknown[]) => unknown>;

/** An object whose every method is `call`. The type is the caller's promise about what is on the other side. */
export function remote<Api extends object>(call: (method: string, args: unknown[]) => Promise<unknown>): Api {
  return new Proxy({} as Api, {
    // With a `then` it would pass for a promise.
    get: (_target, name) =>
      typeof name === "string" && name !== "then" ? (...args: unknown[]) => call(name, args) : undefined,
  });
}

export function remoteShop(call: (module: string, method: string, args: unknown[]) => Promise<unknown>): RemoteShop {
  return new Proxy({} as RemoteShop, {
    get: (_target, module) => remote((method, args) => call(String(module), method, args)),
  });
}

/** The other side of `remote`. */
export async function invoke(target: object, method: string, args: unknown[]): Promise<unknown> {
  const handler = (target as Methods)[method];
  if (!handler) throw new TypeError(`There is no method ${method}`);
  return handler.apply(target, args);
}

/** The other side of `remoteShop`. */
export function invokeShop(shop: Shop, module: string, method: string, args: unknown[]): Promise<unknown> {
  return invoke(shop[module as keyof RemoteShop | "api"], method, args);
}
