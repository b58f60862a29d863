#!/usr/bin/env node
import module from "node:module";

// Node has a compile cache from 22.8 on. It covers only what is loaded after this call, hence the dynamic import.
if ("enableCompileCache" in module && typeof module.enableCompileCache === "function") module.enableCompileCache();
await import("./main.ts");
