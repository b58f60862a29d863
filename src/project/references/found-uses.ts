import type { TypeSchema } from "../../scene/type-catalog.ts";
import type { UseList } from "../asset-results.ts";
import type { CodeQuery, ScriptLoad } from "../scripts/code-search.ts";
import type { FileMatch } from "./matches.ts";

/** What one kind of search found, before it is paged and its uses are named. */
export interface FoundUses {
  lists: Partial<Record<UseList, FileMatch[]>>;
  subject?: string;
  subclasses?: TypeSchema[];
  /** What to look for in scripts, and the one script to leave out. */
  code?: CodeQuery & { except?: string };
  loads?: ScriptLoad[];
  notSearched: string[];
}
