import { createRequire } from "node:module";

const { resolve } = createRequire(import.meta.url);

// The build copies these files beside the bundle, and replaces this module by one that points there.
export const runtimeFile: string = resolve("web-tree-sitter/web-tree-sitter.wasm");
export const grammarFile: string = resolve("tree-sitter-c-sharp/tree-sitter-c_sharp.wasm");
