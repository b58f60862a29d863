const delayMs = 1000;

/**
 * Left alone, V8 lets garbage grow to three times the live heap, which in a pass over a large project is hundreds of
 * MiB. It is set late, since a changed flag makes Node compile its own modules anew, and a short command needs none.
 */
export function limitHeapGrowth(): void {
  setTimeout(async () => {
    const { setFlagsFromString } = await import("node:v8");
    setFlagsFromString("--heap-growing-percent=30");
    // The launcher writes its code cache on exit, and the next start would refuse one made under other flags.
    process.prependOnceListener("exit", () => setFlagsFromString("--heap-growing-percent=0"));
  }, delayMs).unref();
}
