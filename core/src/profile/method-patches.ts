export type Method = (this: unknown, ...args: never[]) => unknown;

/** Replaces methods from outside, so that the patched code needs no branch for it. */
export class MethodPatches {
  readonly #patches: { target: Record<string, Method>; key: string; original: Method; replacement: Method }[] = [];

  /** Replaces `target[key]` with the result of `wrap`, unless it is undefined. */
  wrapMethod<Target extends object>(
    target: Target,
    key: keyof Target & string,
    wrap: (original: Method) => Method,
  ): void {
    const methods = target as Record<string, Method>;
    const original = methods[key];
    if (!original) return;
    const replacement = (methods[key] = wrap(original));
    this.#patches.push({ target: methods, key, original, replacement });
  }

  /** Assigns the originals, since `delete` would put the targets in V8's slow dictionary mode. */
  restoreMethods(): void {
    for (const { target, key, original, replacement } of this.#patches.splice(0).reverse()) {
      // Another profiler may have wrapped a shared target since.
      if (target[key] === replacement) target[key] = original;
    }
  }
}
