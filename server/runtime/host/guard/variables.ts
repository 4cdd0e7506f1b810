/** Announces each variable that is read, and whether that is only part of copying them all, as a subprocess's start does. */
export function watchVariables<T extends object>(variables: T, listener: (name: string, isCopied: boolean) => void): T {
  let listed: (string | symbol)[] = [];
  return new Proxy(variables, {
    ownKeys(env) {
      listed = Reflect.ownKeys(env).reverse();
      return Reflect.ownKeys(env);
    },
    get(env, name) {
      const isCopied = listed.at(-1) === name;
      if (isCopied) listed.pop();
      if (typeof name === "string") listener(name, isCopied);
      return Reflect.get(env, name) as unknown;
    },
    has(env, name) {
      if (typeof name === "string") listener(name, false);
      return name in env;
    },
    set: (env, name, value) => Reflect.set(env, name, value),
  });
}
