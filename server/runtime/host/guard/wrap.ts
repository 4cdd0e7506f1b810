type Callable = (...args: unknown[]) => unknown;

/** Puts `wrapper` around a function or a constructor, if the holder has one of that name. Its properties stay. */
export function around(
  holder: object,
  name: string,
  wrapper: (proceed: Callable, args: unknown[], self: unknown) => unknown,
): void {
  const original: unknown = Reflect.get(holder, name);
  if (typeof original !== "function") return;
  const wrapped = new Proxy(original, {
    apply: (target, self, args: unknown[]) => wrapper((...given) => Reflect.apply(target, self, given), args, self),
    construct: (target, args: unknown[], newTarget) =>
      wrapper((...given) => Reflect.construct(target, given, newTarget), args, undefined) as object,
  });
  Reflect.set(holder, name, wrapped);
}

/** `notice` throws to prevent the call. */
export function before(holder: object, name: string, notice: (...args: unknown[]) => void): void {
  around(holder, name, (proceed, args) => {
    notice(...args);
    return proceed(...args);
  });
}
