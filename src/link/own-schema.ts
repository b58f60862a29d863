import { schemaHashHex } from "../generated/schema-hash.ts";

/** This server's schema hash as it is shown. */
export const shortSchemaHash = schemaHashHex.slice(0, 8);
