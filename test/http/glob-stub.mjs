// The conformance suite imports fs.globSync, which came with Node 22. Its server scenarios never call it.
import * as fs from "node:fs";
import { register } from "node:module";

const asUrl = (source) => `data:text/javascript,${encodeURIComponent(source)}`;
const stub = asUrl(`
  export * from "node:fs";
  export { default } from "node:fs";
  export function globSync() { throw new Error("globSync needs Node 22"); }`);
const hooks = asUrl(`
  export const resolve = (specifier, context, next) =>
    next(specifier === "fs" && context.parentURL.includes("/conformance/") ? ${JSON.stringify(stub)} : specifier, context);`);

if (!("globSync" in fs)) register(hooks);
