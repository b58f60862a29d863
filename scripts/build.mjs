import { buildCli } from "./lib/bundle.mjs";

await buildCli({ clean: true });
